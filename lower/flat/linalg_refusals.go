package flat

// linalgRefusals hold on each target that has no rule of its own.
var linalgRefusals map[string]string

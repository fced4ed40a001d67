package flat

// vectorRefusals hold on each target that has no rule of its own.
var vectorRefusals map[string]string

package upstream

// TimeLimit lets a test shorten the wait for a tool that hangs.
var TimeLimit = &timeLimit

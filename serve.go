package main

import (
	"context"
	"errors"
)

type serveCommand struct {
	Stdio bool `help:"Accepted because editors pass it; there is no other transport."`
	programFlags
}

func (c *serveCommand) Run(context.Context) error {
	return errors.ErrUnsupported
}

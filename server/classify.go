package main

import (
	"context"
	"errors"
)

type classifyCmd struct{}

func (*classifyCmd) Run(context.Context, console) error { return errors.ErrUnsupported }

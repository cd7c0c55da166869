package main

import (
	"context"
	"errors"
)

type exportCmd struct{}

func (*exportCmd) Run(context.Context, console) error { return errors.ErrUnsupported }

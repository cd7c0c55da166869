package main

import (
	"context"
	"errors"
)

type importCmd struct{}

func (*importCmd) Run(context.Context, console) error { return errors.ErrUnsupported }

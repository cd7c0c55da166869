package main

import (
	"reflect"

	"github.com/alecthomas/kong"
)

// verbatim reads an argument byte for byte. kong's own mappers pass it through
// JSON, which turns a path that is not UTF-8 into another path.
func verbatim(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	text, _ := token.Value.(string)
	if ctx.Value.Tag.Type == "path" && text != "" {
		text = kong.ExpandPath(text)
	}
	target.SetString(text)
	return err
}

//go:build js && wasm

// Package bridge joins the Studio to the Host of frontend/src/engine/host.ts.
package bridge

import (
	"context"
	"errors"
	"image"
	"syscall/js"

	"egolens/shared/timeline"
	"egolens/shared/wire"
	"egolens/wasm/media"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
)

// Host is the worker's JavaScript, as a studio.Browser.
type Host struct {
	js js.Value
}

// Connect returns the host that the worker has set up.
func Connect() Host { return Host{js.Global().Get("egolensHost")} }

// Setting returns one of the page's Settings.
func (h Host) Setting(name string) string { return h.js.Get("settings").Get(name).String() }

// Fail tells the page that the Studio cannot go on.
func (h Host) Fail(cause error) { h.js.Call("fail", cause.Error()) }

// Serve hands the page's commands to do, each in a goroutine of its own, for as long as the worker lives.
func (h Host) Serve(do func(name string, args []byte) ([]byte, error)) {
	h.js.Call("serve", js.FuncOf(func(_ js.Value, args []js.Value) any {
		id, name, text := args[0].Int(), args[1].String(), args[2].String()
		go func() {
			if result, err := do(name, []byte(text)); err != nil {
				_, cancelled := errors.AsType[*outcome.Cancelled](err)
				h.js.Call("reject", id, err.Error(), cancelled)
			} else {
				h.js.Call("resolve", id, string(result))
			}
		}()
		return nil
	}))
	select {}
}

// Emit implements studio.Browser.
func (h Host) Emit(event string, value []byte) { h.js.Call("emit", event, string(value)) }

// Refusal implements studio.Browser.
func (h Host) Refusal(ctx context.Context) string {
	reason, err := call(ctx, h.js, "refusal")
	if err != nil {
		return ""
	}
	return reason.String()
}

// Shoot implements media.Camera.
func (h Host) Shoot(ctx context.Context, e wire.Encoding, early func([]byte)) (media.Shot, error) {
	// Cameras stamp frames to the millisecond, and some less evenly.
	const slack = 0.002
	v, err := call(ctx, h.js, "cameraPair", timeline.MinGap-slack, encoding(e))
	if err != nil {
		return media.Shot{}, err
	}
	first := goBytes(v.Get("first"))
	early(first)
	if v, err = call(ctx, v, "rest"); err != nil {
		return media.Shot{}, err
	}
	pair := project.Pair{Gap: v.Get("gap").Float(), First: first, Second: goBytes(v.Get("second"))}
	if pair.Gap > timeline.MaxGap {
		pair.Gap, pair.Second = 0, nil
	}
	return media.Shot{Pair: pair, Captured: v.Get("captured").Float()}, nil
}

// Encode implements studio.Browser.
func (h Host) Encode(ctx context.Context, drawing *image.RGBA, e wire.Encoding) ([]byte, error) {
	return callForBytes(ctx, h.js, "encode", jsBytes(drawing.Pix), drawing.Rect.Dx(), encoding(e))
}

// encoding returns the Encoding of frontend/src/engine/jpeg.ts, which is undefined for the usual one.
func encoding(e wire.Encoding) any {
	if e == (wire.Encoding{}) {
		return js.Undefined()
	}
	return map[string]any{"side": e.Side, "quality": e.Quality}
}

// Show implements studio.Browser.
func (h Host) Show(ctx context.Context, drawing *image.RGBA) error {
	_, err := call(ctx, h.js, "show", jsBytes(drawing.Pix), drawing.Rect.Dx())
	return err
}

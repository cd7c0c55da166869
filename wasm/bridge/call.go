//go:build js && wasm

package bridge

import (
	"context"
	"errors"
	"syscall/js"
)

// call runs an async method and waits for its promise. The method gets an
// AbortSignal after args, which fires if ctx ends first. A rejection becomes an error.
func call(ctx context.Context, object js.Value, method string, args ...any) (js.Value, error) {
	if err := ctx.Err(); err != nil {
		return js.Undefined(), err
	}
	type outcome struct {
		value js.Value
		err   error
	}
	settled := make(chan outcome, 1)
	var resolve, reject js.Func
	settle := func(o outcome) any {
		resolve.Release()
		reject.Release()
		settled <- o
		return nil
	}
	resolve = js.FuncOf(func(_ js.Value, args []js.Value) any { return settle(outcome{value: args[0]}) })
	reject = js.FuncOf(func(_ js.Value, args []js.Value) any { return settle(outcome{err: goError(args[0])}) })

	controller := js.Global().Get("AbortController").New()
	object.Call(method, append(args, controller.Get("signal"))...).Call("then", resolve, reject)
	select {
	case o := <-settled:
		return o.value, o.err
	case <-ctx.Done():
		controller.Call("abort")
		return js.Undefined(), ctx.Err()
	}
}

func callForBytes(ctx context.Context, object js.Value, method string, args ...any) ([]byte, error) {
	array, err := call(ctx, object, method, args...)
	if err != nil {
		return nil, err
	}
	return goBytes(array), nil
}

func goError(reason js.Value) error {
	if reason.InstanceOf(js.Global().Get("Error")) {
		return errors.New(reason.Get("message").String())
	}
	return errors.New(js.Global().Call("String", reason).String())
}

func goBytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func jsBytes(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

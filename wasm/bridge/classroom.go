//go:build js && wasm

package bridge

import (
	"context"
	"syscall/js"

	"egolens/shared/room"
	"egolens/wasm/socket"
)

// classroom is the Classroom of frontend/src/engine/classroom.ts.
func (h Host) classroom() js.Value { return h.js.Get("classroom") }

// DialRelay implements classroom.Network.
func (h Host) DialRelay() room.Conn { return socket.Dial(h.classroom().Get("relay").String()) }

// CallRoom implements classroom.Network.
func (h Host) CallRoom(ctx context.Context, code room.Code, key room.Key, message []byte) ([]byte, error) {
	answer, err := call(ctx, h.classroom(), "call", string(code), string(key), jsBytes(message))
	switch {
	case err != nil:
		return nil, err
	case answer.IsNull():
		return nil, room.ErrClosed
	}
	return goBytes(answer), nil
}

// Speed implements classroom.Network.
func (h Host) Speed(ctx context.Context, backbone string) (float64, error) {
	speed, err := call(ctx, h.classroom(), "speed", backbone)
	if err != nil {
		return 0, err
	}
	return speed.Float(), nil
}

// ShowFrame implements classroom.Network.
func (h Host) ShowFrame(ctx context.Context, frame []byte, aspect float64) error {
	_, err := call(ctx, h.classroom(), "show", jsBytes(frame), aspect)
	return err
}

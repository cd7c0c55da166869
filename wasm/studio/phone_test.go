package studio

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/room"
	"egolens/wasm/clock"
)

// lend acts as the phone's page does, filming a scene, until the returned function is called.
func (s *school) lend(code room.Code, scene string) (stop func()) {
	ctx, cancel := context.WithCancel(s.Context())
	key, done := room.NewKey(), make(chan struct{})
	go func() {
		defer close(done)
		for n, call := 0, room.Pack(room.Shot{}, nil); ctx.Err() == nil; n++ {
			reply, _ := s.wifi.CallRoom(ctx, code, key, call)
			cue, _, _ := room.Unpack[room.Cue](reply)
			_ = clock.Sleep(ctx, 0.1)
			if call = room.Pack(room.Shot{}, nil); cue.Gap > 0 {
				frame := fmt.Sprintf("%s/%d", scene, n)
				call = room.Pack(room.Shot{Gap: 0.1, FirstLen: len(frame), Aspect: 0.75}, []byte(frame+frame))
			}
		}
	}()
	return func() { cancel(); <-done }
}

func TestAPhoneIsTheCamera(t *testing.T) {
	inSchool(t, func(s *school) {
		s.teach("", "wave", "clap")
		s.do("setSource", args{"kind": "phone"})
		code := s.state().Phone.Code
		require.False(t, s.state().Phone.Connected)

		stopFirst := s.lend(code, "wave")
		s.wait(1)
		defer s.lend(code, "clap")()
		s.wait(6)
		require.Equal(t, "wave", orNone(s.live().Reading.Label), "a second phone waits")
		require.InDelta(t, 4, s.state().Source.Rate, 0.5)
		s.wifi.with(func() { require.Greater(t, s.wifi.shown, 40) })

		stopFirst()
		s.wait(8)
		require.Equal(t, "clap", orNone(s.live().Reading.Label))

		s.reload()
		s.do("setSource", args{"kind": "phone"})
		s.wait(1)
		require.True(t, s.state().Phone.Connected, "the phone need not scan again")

		s.wifi.restart(nil)
		s.wait(8)
		require.False(t, s.state().Phone.Connected)
		require.Contains(t, s.state().Source.Problem, "no phone is sending")
	})
}

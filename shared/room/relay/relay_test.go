package relay

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/room"
)

// mute is the connection of a host that never answers.
type mute struct {
	room.Conn
	calls chan []byte
}

func (m mute) Send(message []byte) { m.calls <- message }

func muteHost() (*host, chan []byte) {
	calls := make(chan []byte, 100)
	return &host{conn: mute{calls: calls}, answers: map[int]chan []byte{}}, calls
}

func TestAHostHasOneCallAtATimeFromEachGuestAndFromAllStrangers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, key := New(), room.NewKey()
		h, calls := muteHost()
		require.NoError(t, r.setDoor(h, key, room.Door{Guests: []room.GuestID{"ann", "ben"}}))
		ctx, cancel := context.WithTimeout(t.Context(), room.Patience+pause/2)
		defer cancel()
		failures := make(chan error)
		guests := []room.GuestID{"ann", "ann", "ann", "ben", "x", "y", "z"}
		for _, guest := range guests {
			go func() { failures <- r.Call(ctx, key.Code(), guest, strings.NewReader("hello"), io.Discard) }()
		}
		synctest.Wait()
		require.Len(t, calls, 3)
		for range 3 {
			require.ErrorIs(t, <-failures, room.ErrAway)
		}
		for range len(guests) - 3 {
			require.ErrorIs(t, <-failures, context.DeadlineExceeded)
		}
		require.Empty(t, h.answers)
	})
}

func TestRoomsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := New()
		h, _ := muteHost()
		for range 3 * MaxRooms {
			require.NoError(t, r.setDoor(h, room.NewKey(), room.Door{Closed: true}))
		}
		require.LessOrEqual(t, len(r.closed), MaxRooms+1)
		require.ErrorContains(t, r.setDoor(h, room.NewKey(), room.Door{Guests: make([]room.GuestID, room.MaxGuests+1)}), "100 guests")
		for range MaxRooms {
			require.NoError(t, r.setDoor(h, room.NewKey(), room.Door{}))
		}
		require.ErrorContains(t, r.setDoor(h, room.NewKey(), room.Door{}), "64 rooms")

		r.hostLeft(h)
		time.Sleep(Absence + time.Second)
		require.NoError(t, r.setDoor(h, room.NewKey(), room.Door{}))
	})
}

package extract

import (
	"context"
	"time"

	"egolens/shared/wire"
)

const (
	// backgroundShare is the part of the backend's time that background work gets while there is other work.
	backgroundShare = 1.0 / 20
	// quiet is how long other work must have paused before background work takes
	// the whole backend. In shorter pauses a client is decoding or about to ask again.
	quiet = time.Second
)

// InBackground returns an extractor whose requests go behind all other work of a Shared one.
func InBackground(ex Extractor) Extractor { return inBackground{ex} }

type inBackground struct{ Extractor }

func (b inBackground) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	marked := *request
	marked.Background = true
	return b.Extractor.Extract(ctx, &marked)
}

// trickle paces background work while there is other work.
type trickle struct {
	busyUntil time.Time // quiet after the end of the last other request
	due       time.Time // when the next background request may go ahead all the same
	timer     *time.Timer
}

// grantBackground starts background turns: many on a quiet backend, and on a busy one now and then one.
func (s *Shared) grantBackground(width int) {
	t, now := &s.trickle, time.Now()
	switch others := s.asked[live]+s.asked[bulk] > 0; {
	case s.asked[background] == s.running[background]:
	case !others && !now.Before(t.busyUntil):
		// Half the width keeps every core busy, and other work meets a short queue when it comes.
		s.start(background, (width+1)/2-s.running[background])
	case s.running[background] > 0: // its end leads here again
	case !now.Before(t.due):
		s.start(background, 1)
	default:
		wait := t.due.Sub(now)
		if !others {
			wait = min(wait, t.busyUntil.Sub(now))
		}
		if t.timer != nil {
			t.timer.Stop()
		}
		t.timer = time.AfterFunc(wait, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.grant()
		})
	}
}

// forgiveSoon bounds how long live requests wait for a background one, which may
// be stuck on a replica that is downloading its network.
func (s *Shared) forgiveSoon() {
	time.AfterFunc(maxOwed*1000*time.Millisecond, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.asked[bulk] == 0 {
			s.owed = 0
			s.grant()
		}
	})
}

// ended notes the end of a turn that took about cost seconds of the backend's.
func (t *trickle) ended(c class, cost float64) {
	if c == background {
		t.due = time.Now().Add(time.Duration(cost * (1/backgroundShare - 1) * float64(time.Second)))
	} else {
		t.busyUntil = time.Now().Add(quiet)
	}
}

package main

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

// packet is how many bytes a client puts on a shared link before others get a turn.
const packet = 1500

// pupil plays a live page.
type pupil struct {
	compact   bool
	frames    [][]byte
	link      *rate.Limiter
	random    *rand.Rand
	countFrom time.Time

	bytes, replies int // bytes are those sent and received

	delays []float64
	told   float64 // the last rate that the server offered
}

// watch samples at the pace that a page would.
func (p *pupil) watch(ctx context.Context, conn *websocket.Conn) error {
	pacer := wire.NewPacer(wantedRate, p.random)
	began := time.Now()
	due := began.Add(time.Duration(p.random.Int64N(int64(2 * time.Second))))
	for {
		select {
		case <-time.After(time.Until(due)):
		case <-ctx.Done():
			return nil
		}
		sent := time.Now()
		if err := p.send(conn); err != nil {
			return err
		}
		result, err := p.receive(conn)
		if err != nil {
			return err
		}
		delay := time.Since(sent).Seconds()
		if sent.After(p.countFrom) {
			p.delays, p.told = append(p.delays, delay), result.Rate
		}
		at := sent.Sub(began).Seconds()
		pacer.Observe(result, at, at+delay)
		due = sent.Add(time.Duration(pacer.Interval() * float64(time.Second)))
	}
}

// flood keeps more requests on their way than it has credits for, and heeds no rate.
func (p *pupil) flood(_ context.Context, conn *websocket.Conn) error {
	const ahead = 8
	for sent := 1; ; sent++ {
		if err := p.send(conn); err != nil {
			return err
		}
		if sent >= ahead {
			if _, err := p.receive(conn); err != nil {
				return err
			}
		}
	}
}

func (p *pupil) send(conn *websocket.Conn) error {
	i := p.random.IntN(len(p.frames) - 1)
	return p.ask(conn, roomRecipe().Spec.Only(feature.Both), p.frames[i], p.frames[i+1], frameGap)
}

func (p *pupil) encoding() wire.Encoding {
	if p.compact {
		return wire.CompactFrames
	}
	return usualFrames
}

func (p *pupil) ask(conn *websocket.Conn, spec feature.Spec, first, second []byte, gap float64) error {
	data := wire.Encode(&wire.Request{ID: 1, Spec: spec, Live: true, Half: true, Compact: p.compact, WantFlow: true, Gap: gap, First: first, Second: second})
	p.carry(len(data))
	return conn.WriteMessage(websocket.BinaryMessage, data)
}

func (p *pupil) receive(conn *websocket.Conn) (*wire.Result, error) {
	for {
		_, data, err := conn.ReadMessage()
		if err != nil {
			return nil, err
		}
		p.carry(len(data))
		message, err := wire.Decode(data)
		if err != nil {
			return nil, err
		}
		switch message := message.(type) {
		case *wire.Result:
			p.replies++
			return message, nil
		case *wire.Failure:
			return nil, message
		}
	}
}

// carry takes as long as the shared link needs for a message.
func (p *pupil) carry(bytes int) {
	for p.bytes += bytes; bytes > 0; bytes -= packet {
		time.Sleep(p.link.ReserveN(time.Now(), packet).Delay())
	}
}

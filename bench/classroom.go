package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"egolens/shared/feature"
	"egolens/shared/recipes"
	"egolens/shared/wire"
)

// lesson is a load on one server: pages that each want two samples a second.
type lesson struct {
	title    string
	pupils   int
	flood    bool    // one more client sends as fast as its credits allow
	megabits float64 // of one link that carries everything, both ways; 0 for loopback's own
}

const (
	wantedRate = 2
	frameGap   = 0.125            // seconds between a sample's two frames
	settling   = 15 * time.Second // not counted
	counted    = 20 * time.Second
)

func classroom(b *bench) error {
	frames, err := b.pageFrames(clip{path: filepath.Join(b.footage, "gtea", "S2_Hotdog_C1.mp4"), start: 10, end: 22.5}, 1/frameGap, wire.CompactFrames)
	if err != nil {
		return err
	}
	for _, l := range []lesson{
		{title: "30 pupils", pupils: 30},
		{title: "30 pupils and a flood", pupils: 30, flood: true},
		{title: "30 pupils on 15 Mbit/s", pupils: 30, megabits: 15},
		{title: "30 pupils on 5 Mbit/s", pupils: 30, megabits: 5},
		{title: "300 pupils", pupils: 300},
	} {
		if err := b.teach(l, frames); err != nil {
			return err
		}
	}
	return nil
}

// roomRecipe is that of a room too large for the server to give it the usual networks.
func roomRecipe() recipes.Recipe { return recipes.DefaultVideo().Switch(feature.Fastest) }

// extractor starts a server, and returns the address of its socket too.
func (b *bench) extractor() (*server, string, error) {
	serve, err := b.start(egolens, "serve", "--no-open", "--device", "cpu", "--listen", "127.0.0.1:0", "--data", filepath.Join(b.scratch, "data"))
	if err != nil {
		return nil, "", err
	}
	return serve, "ws" + strings.TrimPrefix(serve.address, "http") + "api/extract", nil
}

func (b *bench) teach(l lesson, frames [][]byte) error {
	serve, address, err := b.extractor()
	if err != nil {
		return err
	}
	link := rate.NewLimiter(rate.Inf, 0)
	if l.megabits > 0 {
		link = rate.NewLimiter(rate.Limit(l.megabits*1e6/8), 2*packet)
	}
	ctx, cancel := context.WithTimeout(b.ctx, settling+counted)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	pupils := make([]*pupil, l.pupils)
	for i := range pupils {
		pupils[i] = &pupil{compact: true, frames: frames, link: link, countFrom: time.Now().Add(settling), random: rand.New(rand.NewPCG(uint64(i), 0))}
		group.Go(func() error { return connected(ctx, address, pupils[i].watch) })
	}
	if l.flood {
		flooder := &pupil{compact: true, frames: frames, link: link, random: rand.New(rand.NewPCG(0, 1))}
		group.Go(func() error { return connected(ctx, address, flooder.flood) })
	}
	err = group.Wait()
	megabytes := serve.stop()
	if err != nil {
		return err
	}

	var delays, rates, told []float64
	var bytes, replies float64
	for _, p := range pupils {
		bytes, replies = bytes+float64(p.bytes), replies+float64(p.replies)
		delays, rates, told = append(delays, p.delays...), append(rates, float64(len(p.delays))/counted.Seconds()), append(told, p.told)
	}
	fmt.Printf("%-24s delay %4.0f ms median, %4.0f ms at 95%%   samples a second: %.2f least, %.2f mean, %.2f offered   server %d MB   the full rate needs %.1f Mbit/s\n",
		l.title, 1000*median(delays), 1000*quantile(delays, 0.95),
		slices.Min(rates), float64(len(delays))/counted.Seconds()/float64(l.pupils), median(told), megabytes,
		8e-6*bytes/replies*wantedRate*float64(l.pupils))
	return nil
}

// connected runs a client on a new socket. The end of ctx is no error.
func connected(ctx context.Context, address string, client func(context.Context, *websocket.Conn) error) error {
	conn, _, err := websocket.DefaultDialer.DialContext(ctx, address, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { conn.Close() })
	if err := client(ctx, conn); ctx.Err() == nil {
		return cmp.Or(err, errors.New("a client stopped early"))
	}
	return nil
}

package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/wire"
	"egolens/wasm/clock"
	"egolens/wasm/media"
	"egolens/wasm/project"
)

// In these tests a frame is the text "scene/anything", and the extractor gives
// frames of one scene vectors that are alike. A photo's file holds its scene,
// and a video's file a scene for each second. The scene "wave@hall" moves as
// "wave" does, but looks quite different. The browser tests use real pictures.

type fakeBrowser struct {
	*fakeWiFi

	mu        sync.Mutex
	scene     string // before the camera; "" when it is unplugged
	shots     int
	encoding  wire.Encoding // of the latest shot
	files     [][]byte
	events    map[string][][]byte
	openVideo int
}

func (b *fakeBrowser) locked(f func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	f()
}

func (b *fakeBrowser) Emit(event string, value []byte) {
	b.locked(func() { b.events[event] = append(b.events[event], value) })
}

func (b *fakeBrowser) Shoot(ctx context.Context, e wire.Encoding, early func([]byte)) (media.Shot, error) {
	var frame []byte
	b.locked(func() {
		b.encoding = e
		if b.shots++; b.scene != "" {
			frame = fmt.Appendf(nil, "%s/%d", b.scene, b.shots)
		}
	})
	if frame != nil {
		early(frame)
	}
	if err := clock.Sleep(ctx, 0.1); err != nil {
		return media.Shot{}, err
	}
	if frame == nil {
		return media.Shot{}, errors.New("the camera is unplugged")
	}
	return media.Shot{Pair: project.Pair{Gap: 0.1, First: frame, Second: frame}, Captured: 1000 * clock.Now()}, nil
}

func (*fakeBrowser) Refusal(context.Context) string          { return "" }
func (*fakeBrowser) Show(context.Context, *image.RGBA) error { return nil }

func (*fakeBrowser) Encode(_ context.Context, drawing *image.RGBA, _ wire.Encoding) ([]byte, error) {
	return fmt.Appendf(nil, "drawing/%d", crc32.ChecksumIEEE(drawing.Pix)), nil
}

func (b *fakeBrowser) hold(name string, content []byte) (file media.File) {
	b.locked(func() {
		b.files = append(b.files, content)
		file = media.File{Handle: len(b.files), Name: name, Size: int64(len(content))}
	})
	return file
}

func (b *fakeBrowser) content(file media.File) (content []byte) {
	b.locked(func() { content = b.files[file.Handle-1] })
	return content
}

func (b *fakeBrowser) Photo(_ context.Context, file media.File) ([]byte, error) {
	if file.Size == 0 {
		return nil, fmt.Errorf("%s: file is empty", file.Name)
	}
	return fmt.Appendf(nil, "%s/%s", b.content(file), file.Name), nil
}

func (*fakeBrowser) PlayableVideo(_ context.Context, file media.File) (media.File, error) {
	return file, nil
}
func (*fakeBrowser) ShowablePhoto(_ context.Context, file media.File) (media.File, error) {
	return file, nil
}

func (b *fakeBrowser) Read(ctx context.Context, file media.File) io.ReaderAt {
	_ = clock.Sleep(ctx, 0.01) // what is read next fails instead
	return bytes.NewReader(b.content(file))
}

func (b *fakeBrowser) Create(name, _ string, write func(io.Writer) error) (media.File, error) {
	var content bytes.Buffer
	err := write(&content)
	return b.hold(name, content.Bytes()), err
}

func (b *fakeBrowser) OpenVideo(_ context.Context, file media.File) (media.Video, error) {
	if file.Size == 0 {
		return nil, fmt.Errorf("%s: file is empty", file.Name)
	}
	b.locked(func() { b.openVideo++ })
	all := strings.Fields(string(b.content(file)))
	scenes := slices.DeleteFunc(slices.Clone(all), func(scene string) bool { return scene == soundOnly })
	return &fakeVideo{browser: b, handle: file.Handle, scenes: scenes, lead: float64(len(all) - len(scenes))}, nil
}

// soundOnly stands for a second before a video's picture starts.
const soundOnly = "-"

type fakeVideo struct {
	lead     float64
	browser  *fakeBrowser
	handle   int
	scenes   []string
	selected []float64
}

func (v *fakeVideo) Times() (frames []float64, end float64) {
	const frameRate = 25
	for i := range frameRate * len(v.scenes) {
		frames = append(frames, float64(i)/frameRate)
	}
	return frames, float64(len(v.scenes))
}

func (v *fakeVideo) Lead() float64          { return v.lead }
func (v *fakeVideo) Select(times []float64) { v.selected = times }
func (v *fakeVideo) Close()                 { v.browser.locked(func() { v.browser.openVideo-- }) }

// frozen is a scene whose frames are all the same, in a video that shows nothing else.
const frozen = "frozen"

func (v *fakeVideo) Next(ctx context.Context) ([]byte, error) {
	at := v.selected[0]
	v.selected = v.selected[1:]
	if v.scenes[int(at)] == frozen {
		at = 0
	}
	return fmt.Appendf(nil, "%s/%d at %g", v.scenes[int(at)], v.handle, at), ctx.Err()
}

// fakeExtractor answers one request at a time.
type fakeExtractor struct {
	mu     sync.Mutex
	takes  time.Duration // for a sample with both streams
	rate   float64       // of such samples
	down   bool
	conn   *fakeConn
	queued int // the most requests that have waited at once
	// pictures counts what each stream's network has been asked for.
	pictures map[feature.Streams]int
	// phrases are those that it has been asked for, and lacks the tower that it has no weights of.
	phrases []string
	lacks   feature.Tower
	// compact counts the requests by whether they were for a compact reply.
	compact map[bool]int
}

type fakeConn struct {
	extractor *fakeExtractor
	greeted   bool
	requests  chan []byte
	closed    chan struct{}
	close     func()
}

func (e *fakeExtractor) set(change func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if change(); e.down && e.conn != nil {
		e.conn.Close()
	}
}

// admit counts a request, and returns the tower for want of which it fails, or "".
func (e *fakeExtractor) admit(request *wire.Request) (missing feature.Tower) {
	e.set(func() {
		if e.lacks == feature.TextTower && request.Phrase != "" {
			missing = e.lacks
		}
		if request.Phrase != "" {
			e.phrases = append(e.phrases, request.Phrase)
			return
		}
		if e.pictures == nil {
			e.pictures, e.compact = map[feature.Streams]int{}, map[bool]int{}
		}
		e.compact[request.Compact]++
		for _, stream := range request.Spec.Streams.List() {
			e.pictures[stream]++
		}
	})
	return missing
}

// asked returns how many pictures of each stream have been asked for since its last call.
func (e *fakeExtractor) asked() (pictures map[feature.Streams]int) {
	e.set(func() { pictures, e.pictures = e.pictures, nil })
	return pictures
}

func (e *fakeExtractor) dial() link.Conn {
	c := &fakeConn{extractor: e, requests: make(chan []byte, 100), closed: make(chan struct{})}
	c.close = sync.OnceFunc(func() { close(c.closed) })
	e.set(func() { e.conn = c })
	return c
}

func (c *fakeConn) Close() { c.close() }

func (c *fakeConn) Send(message []byte) {
	c.requests <- message
	c.extractor.set(func() { c.extractor.queued = max(c.extractor.queued, len(c.requests)) })
}

func (c *fakeConn) Receive() ([]byte, error) {
	var takes time.Duration
	var rate float64
	var down bool
	c.extractor.set(func() { takes, rate, down = c.extractor.takes, c.extractor.rate, c.extractor.down })
	if down {
		return nil, io.EOF
	}
	if !c.greeted {
		c.greeted = true
		return wire.Encode(&wire.Status{Credits: 6, Devices: map[string]string{"vgg16": "test"}}), nil
	}
	select {
	case <-c.closed:
		return nil, io.EOF
	case data := <-c.requests:
		message, err := wire.Decode(data)
		if err != nil {
			return nil, err
		}
		request := message.(*wire.Request)
		streams := request.Spec.Streams.Count()
		if missing := c.extractor.admit(request); missing != "" {
			return wire.Encode(&wire.Failure{ID: request.ID, Reason: "the server lacks " + string(missing), Missing: missing}), nil
		}
		select {
		case <-c.closed:
			return nil, io.EOF
		case <-time.After(takes * time.Duration(streams) / 2):
		}
		return wire.Encode(&wire.Result{ID: request.ID, Rate: rate * 2 / float64(streams), Half: true, Compact: request.Compact, Vector: vectorOf(request)}), nil
	}
}

func vectorOf(request *wire.Request) []float32 {
	if request.Spec.NeedsPictureTower() {
		return towerVector(request)
	}
	scene, _, _ := bytes.Cut(request.First, []byte("/"))
	activity, place, _ := bytes.Cut(scene, []byte("@"))
	pattern := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE(activity)), 1))
	room := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE(place)), 3))
	noise := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE(request.First)), 2))
	stream := request.Spec.Appearance().Len()
	vector := make([]float32, 2*stream)
	for i := range vector {
		vector[i] = pattern.Float32() + noise.Float32()/2
		if len(place) > 0 && i < stream {
			vector[i] += 8 * room.Float32()
		}
	}
	if !request.Spec.Streams.HasAppearance() {
		return vector[stream:]
	}
	return vector[:request.Spec.Len()]
}

var errFull = errors.New("the disk is full")

type fakeDB struct {
	mu      sync.Mutex
	records map[string][]byte
	reads   []string // the keys
	quota   int      // bytes, or 0 for no limit
}

func (db *fakeDB) snapshot() map[string][]byte {
	db.mu.Lock()
	defer db.mu.Unlock()
	return maps.Clone(db.records)
}

func (db *fakeDB) setQuota(quota int) {
	db.mu.Lock()
	defer db.mu.Unlock()
	db.quota = quota
}

func (db *fakeDB) Read(key string) ([]byte, error) {
	db.mu.Lock()
	defer db.mu.Unlock()
	db.reads = append(db.reads, key)
	return db.records[key], nil
}

// vectorsRead returns how many takes' vectors have been read since its last call.
func (db *fakeDB) vectorsRead() int {
	db.mu.Lock()
	defer db.mu.Unlock()
	n := len(slices.DeleteFunc(db.reads, func(key string) bool { return !strings.HasSuffix(key, "/vectors") }))
	db.reads = nil
	return n
}

func (db *fakeDB) Keys() ([]string, error) { return slices.Collect(maps.Keys(db.snapshot())), nil }

func (db *fakeDB) Write(records map[string][]byte) error {
	db.mu.Lock()
	defer db.mu.Unlock()
	next := maps.Clone(db.records)
	maps.Copy(next, records)
	maps.DeleteFunc(next, func(_ string, record []byte) bool { return record == nil })
	if db.quota > 0 && size(next) > max(db.quota, size(db.records)) {
		return errFull
	}
	db.records = next
	return nil
}

func size(records map[string][]byte) (bytes int) {
	for _, record := range records {
		bytes += len(record)
	}
	return bytes
}

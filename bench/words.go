package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

// wordsBaseline is what baseline/words.py writes. Its times are milliseconds for each picture or phrase.
type wordsBaseline struct {
	Phrases                       []string
	PhraseVectors, PictureVectors [][]float32
	Many, Alone, Phrase           float64
	pictures                      []byte
}

// words compares SigLIP 2's towers, through a server's socket, with transformers on the same photos and phrases.
func words(b *bench) error {
	theirs, err := b.wordsBaseline()
	if err != nil {
		return err
	}
	var many, alone, phrases []*wire.Request
	for picture := range slices.Chunk(theirs.pictures, feature.PictureLen(feature.Words.FrameSide())) {
		many = append(many, &wire.Request{Spec: feature.Words, Raw: true, First: picture})
		alone = append(alone, &wire.Request{Spec: feature.Words, Raw: true, First: picture, Live: true})
	}
	for _, phrase := range theirs.Phrases {
		phrases = append(phrases, &wire.Request{Spec: feature.Words, Phrase: phrase})
	}

	if _, err := b.run(egolens, "models", "fetch", "vgg16", string(feature.PictureTower), string(feature.TextTower)); err != nil {
		return err
	}
	s, err := b.start(egolens, "serve", "--no-open", "--listen", "127.0.0.1:0", "--data", filepath.Join(b.scratch, "words"))
	if err != nil {
		return err
	}
	defer func() { fmt.Printf("%-48s %6d MB\n", "The server's peak, with VGG16 and both towers", s.stop()) }()
	conn, _, err := websocket.DefaultDialer.DialContext(b.ctx, "ws"+strings.TrimPrefix(s.address, "http")+"api/extract", nil) //nolint:bodyclose // gorilla has closed it
	if err != nil {
		return err
	}
	defer conn.Close()

	for _, row := range []struct {
		title    string
		requests []*wire.Request
		atOnce   int
		want     [][]float32
		against  float64
	}{
		{"A picture among many", many, 4, theirs.PictureVectors, theirs.Many},
		{"A picture alone", alone, 1, theirs.PictureVectors, theirs.Alone},
		{"A phrase", phrases, 1, theirs.PhraseVectors, theirs.Phrase},
	} {
		_, first, err := exchange(conn, row.requests[:1], 1)
		if err != nil {
			return err
		}
		vectors, ours, err := exchange(conn, row.requests, row.atOnce)
		if err != nil {
			return err
		}
		cosines := make([]float64, len(vectors))
		for i, vector := range vectors {
			cosines[i] = feature.Cosine(vector, row.want[i])
		}
		fmt.Printf("%-24s %6.1f ms   against %6.1f ms   %4.1f times as fast   the first, with loading, %4.0f ms   cosine: median %.4f, least %.4f of %d\n",
			row.title, ours, row.against, row.against/ours, first, median(cosines), slices.Min(cosines), len(cosines))
	}
	return nil
}

func (b *bench) wordsBaseline() (baseline wordsBaseline, err error) {
	const photosOfEach = 32
	args := []string{python, "bench/baseline/words.py", b.scratch}
	for _, pattern := range []string{"egtea/*/*.jpg", "edub-day/photos/*.jpg"} {
		photos := b.glob(pattern)
		for i := range min(photosOfEach, len(photos)) {
			args = append(args, photos[i*len(photos)/min(photosOfEach, len(photos))])
		}
	}
	if _, err := b.run(args...); err != nil {
		return baseline, err
	}
	text, err := os.ReadFile(filepath.Join(b.scratch, "words.json"))
	if err != nil {
		return baseline, err
	}
	baseline.pictures, err = os.ReadFile(filepath.Join(b.scratch, "pictures"))
	return baseline, errors.Join(err, json.Unmarshal(text, &baseline))
}

// exchange sends requests, some at a time, and returns their vectors and the milliseconds for each.
func exchange(conn *websocket.Conn, requests []*wire.Request, atOnce int) (vectors [][]float32, each float64, _ error) {
	vectors, started := make([][]float32, len(requests)), time.Now()
	for sent, answered := 0, 0; answered < len(requests); {
		for ; sent < min(answered+atOnce, len(requests)); sent++ {
			requests[sent].ID = uint32(sent + 1)
			if err := conn.WriteMessage(websocket.BinaryMessage, wire.Encode(requests[sent])); err != nil {
				return nil, 0, err
			}
		}
		_, data, err := conn.ReadMessage()
		if err != nil {
			return nil, 0, err
		}
		message, err := wire.Decode(data)
		if err != nil {
			return nil, 0, err
		}
		switch m := message.(type) {
		case *wire.Failure:
			return nil, 0, m
		case *wire.Result:
			vectors[m.ID-1] = m.Vector
			answered++
		}
	}
	return vectors, 1000 * time.Since(started).Seconds() / float64(len(requests)), nil
}

package feature

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Words is the spec of SigLIP 2's vector of a picture. A phrase's vector lies in
// the same space, and the dot product of the two says how well they match.
var Words = Spec{Backbone: string(PictureTower), Layer: Embedding, Streams: Appearance}

// Tower names one of the two networks of SigLIP 2, and its weights. They are
// so large that a server downloads them only when someone has agreed to it.
type Tower string

// The towers.
const (
	PictureTower Tower = "siglip2"
	TextTower    Tower = "siglip2-text"
)

// Towers lists both towers.
var Towers = []Tower{PictureTower, TextTower}

// NeedsPictureTower reports whether any stream runs on the picture tower, alone or in a composition.
func (s Spec) NeedsPictureTower() bool {
	return slices.ContainsFunc(s.Streams.List(), func(stream Streams) bool {
		n := s.Network(stream)
		return slices.ContainsFunc(n.Shape().Parts(n.Layer), func(part Member) bool { return Tower(part.Name) == PictureTower })
	})
}

// MaxPhrase is the most characters in a phrase. Of a shorter one the text tower
// reads the first 63 tokens, which are about 50 English words.
const MaxPhrase = 1000

// CheckPhrase reports why the text tower cannot take a phrase.
func CheckPhrase(phrase string) error {
	switch length := utf8.RuneCountInString(phrase); {
	case strings.TrimSpace(phrase) == "":
		return errors.New("the phrase is empty; type a few words")
	case length > MaxPhrase:
		return fmt.Errorf("the phrase has %d characters, and the limit is %d; say it in a sentence or two", length, MaxPhrase)
	case !utf8.ValidString(phrase):
		return errors.New("the phrase is not UTF-8 text; save it in that encoding")
	}
	return nil
}

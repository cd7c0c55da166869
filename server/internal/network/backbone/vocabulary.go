package backbone

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/eliben/go-sentencepiece"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"google.golang.org/protobuf/encoding/protowire"

	"egolens/shared/feature"
)

// PhraseTokens is the number of tokens that the text tower reads.
const PhraseTokens = 64

// endToken closes a phrase. Token 0 pads it.
const endToken = 1

// Vocabulary turns phrases into the text tower's input. It is safe for concurrent use.
type Vocabulary struct {
	tokenizer *sentencepiece.Processor
	table     *os.File
}

// Vocabulary opens the text tower's tokenizer and its table of tokens. The table is
// too large to read at every start, so only Fetch and Check compare its checksum.
func (w Weights) Vocabulary(ctx context.Context) (*Vocabulary, error) {
	v := new(Vocabulary)
	err := w.orFetch(ctx, Text.Backbone, Text.Layer, func(stem string) error {
		err := tokenizer.read(stem+tokenizer.suffix, func(data []byte) (err error) {
			v.tokenizer, err = sentencepiece.NewProcessor(io.MultiReader(bytes.NewReader(data), bytes.NewReader(longPiece())))
			return err
		})
		if err == nil {
			v.table, err = tokenTable.open(stem + tokenTable.suffix)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return v, nil
}

// longPiece returns one more piece for a tokenizer's file, which no merge of two others can make.
// go-sentencepiece joins two pieces in a buffer that fits only its longest one, and
// without this would panic on a long line of dashes.
func longPiece() []byte {
	const firstField = 1 // a model's pieces, and a piece's text
	field := func(content []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, firstField, protowire.BytesType), content)
	}
	return field(field([]byte(strings.Repeat("x", 256))))
}

// Tokens returns a phrase as SigLIP 2 learnt its texts: in lower case, cut to
// leave room for the end token, and padded.
func (v *Vocabulary) Tokens(phrase string) (ids [PhraseTokens]int) {
	tokens := v.tokenizer.Encode(cases.Lower(language.Und).String(phrase))
	tokens = tokens[:min(len(tokens), PhraseTokens-1)]
	for i, token := range tokens {
		ids[i] = token.ID
	}
	ids[len(tokens)] = endToken
	return ids
}

// PhraseLen is the length in bytes of what Rows returns.
func PhraseLen() int { return PhraseTokens * feature.Words.Len() * int(feature.Float32) }

// Rows reads the table's row for each of a phrase's Tokens, as little-endian float32.
func (v *Vocabulary) Rows(phrase string) ([]byte, error) {
	rows := make([]byte, PhraseLen())
	rowLen := len(rows) / PhraseTokens
	for i, id := range v.Tokens(phrase) {
		if _, err := v.table.ReadAt(rows[i*rowLen:][:rowLen], int64(id*rowLen)); err != nil {
			return nil, fmt.Errorf("reading %s: %w; egolens doctor checks the weights", v.table.Name(), err)
		}
	}
	return rows, nil
}

// Close closes the table.
func (v *Vocabulary) Close() error { return v.table.Close() }

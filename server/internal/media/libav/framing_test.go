package libav

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"
)

// Whatever the bytes, the walk ends, and a cut never shows in an empty file.
func FuzzCutMidUnit(f *testing.F) {
	for _, seed := range []string{
		"G", "\x00\x00\x01\xe0\x00\x09", "\x18\x53\x80\x67\xff\xa3\x85", "OggS", "\x30\x26\xb2\x75\x8e\x66\xcf\x11", "FLV\x01\x01\x00\x00\x00\x09\x00\x00\x00\x00\x09",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, container := range []string{"mpegts", "mpeg", "matroska", "ogg", "asf", "flv"} {
			if cutMidUnit(container, bytes.NewReader(data), int64(len(data))) {
				require.NotEmpty(t, data)
			}
		}
	})
}

package room

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

// Pack returns a message: the version, a space, the header as JSON, a line feed, and the data.
func Pack(header any, data []byte) []byte {
	text, _ := json.Marshal(header) // this package's headers fail only on numbers that are not finite
	return slices.Concat(prefix, text, []byte("\n"), data)
}

var prefix = []byte(strconv.Itoa(Version) + " ")

// Unpack reads what Pack wrote. The data aliases the message.
func Unpack[Header any](message []byte) (header Header, data []byte, err error) {
	rest, current := bytes.CutPrefix(message, prefix)
	if !current {
		return header, nil, fmt.Errorf("the message is not of room protocol %d; reload the page on both devices", Version)
	}
	text, data, _ := bytes.Cut(rest, []byte("\n"))
	if err := json.Unmarshal(text, &header); err != nil {
		return header, nil, fmt.Errorf("the message is broken (%w); reload the page on both devices", err)
	}
	return header, data, nil
}

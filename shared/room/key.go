package room

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strings"
	"unicode"
)

// Key is the secret of a host or a guest, who makes it.
type Key string

// Code is what guests scan or type, such as KQX-MBTZ-RDF. It follows from the
// host's key, so the same host gets the same code from a restarted server.
type Code string

// GuestID names a guest without giving its key away.
type GuestID string

// Consonants spell no word, and none looks like a digit. Ten of them make 10^13
// codes, which is too many to guess, so no flood need ever lock out a right one.
const (
	letters = "BCDFGHJKLMNPQRSTVWXZ"
	codeLen = 10
)

// NewKey returns a key that no one can guess.
func NewKey() Key { return Key(rand.Text()) }

// Code returns the code of the room that this key hosts.
func (k Key) Code() Code {
	sum := sha256.Sum256([]byte("room " + k))
	number := binary.LittleEndian.Uint64(sum[:])
	var code [codeLen]byte
	for i := range code {
		code[i] = letters[number%uint64(len(letters))]
		number /= uint64(len(letters))
	}
	return grouped(string(code[:]))
}

// Guest returns the ID of the guest who holds this key.
func (k Key) Guest() GuestID {
	sum := sha256.Sum256([]byte("guest " + k))
	return GuestID(hex.EncodeToString(sum[:16]))
}

// ParseCode reads a code in any letter case, with any spaces or dashes.
func ParseCode(typed string) (Code, error) {
	code := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)
	if len(code) != codeLen || strings.Trim(code, letters) != "" {
		return "", fmt.Errorf("a room's code has %d letters, with no vowel or digit; check it against the screen that shows it", codeLen)
	}
	return grouped(code), nil
}

func grouped(code string) Code { return Code(code[:3] + "-" + code[3:7] + "-" + code[7:]) }

package room_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/room"
)

func TestACodeIsReadHoweverItIsTyped(t *testing.T) {
	for _, typed := range []string{"KQX-MBTZ-RDF", "kqxmbtzrdf", " kqx mbtz rdf\n", "KQX–MBTZ—RDF.", "kqx\u00a0mbtz_rdf"} {
		code, err := room.ParseCode(typed)
		require.NoError(t, err, typed)
		require.Equal(t, room.Code("KQX-MBTZ-RDF"), code)
	}
	for _, typed := range []string{"", "KQX-MBTZ-RD", "KQX-MBTZ-RDFF", "KQX-MATZ-RDF", "KQX-M8TZ-RDF", "KQX-MÉZ-RDF"} {
		_, err := room.ParseCode(typed)
		require.ErrorContains(t, err, "10 letters", typed)
	}
}

func TestAKeyHasOneCode(t *testing.T) {
	key := room.NewKey()
	code, err := room.ParseCode(strings.ToLower(string(key.Code())))
	require.NoError(t, err)
	require.Equal(t, key.Code(), code)
	require.NotEqual(t, code, room.NewKey().Code())
}

func TestATransferOutlivesLostAndRepeatedParts(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	sent := make([]byte, 5*room.PartLen+17)
	_, _ = random.Read(sent)
	var transfer room.Transfer
	var whole []byte
	for last := transfer.Want("a"); whole == nil; {
		part := transfer.Want("a")
		switch random.Uint64() % 3 {
		case 0:
			part = last
		case 1:
			part.ID = "b"
		}
		whole, last = transfer.Add(part, part.Of(sent), len(sent)), part
	}
	require.True(t, bytes.Equal(sent, whole))
	require.Empty(t, room.Part{Offset: -1}.Of(sent))
	require.Empty(t, room.Part{Offset: len(sent) + 1}.Of(sent))
}

func TestAnotherVersionIsRefused(t *testing.T) {
	for _, version := range []int{room.Version - 1, room.Version + 1} {
		_, _, err := room.Unpack[room.Visit](fmt.Appendf(nil, "%d {}\n", version))
		require.ErrorContains(t, err, "reload the page")
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(room.Pack(room.Visit{Name: "A\nn", Takes: []room.Take{{ID: "x", Samples: 2}}}, []byte("\n1 {}")))
	f.Fuzz(func(t *testing.T, message []byte) {
		visit, data, err := room.Unpack[room.Visit](message)
		if err != nil {
			return
		}
		again, same, err := room.Unpack[room.Visit](room.Pack(visit, data))
		require.NoError(t, err)
		require.Equal(t, visit, again)
		require.Equal(t, string(data), string(same))
	})
}

package backbone

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

// DefinePlainTransformer defines a transformer that has neither a class token nor
// layer scale. Package inference runs it, so only an external test can use it.
func DefinePlainTransformer(t *testing.T, name string, depth, heads int, weights []byte) {
	builtIn[name] = definition{
		source: Source{extents: []extent{{int64(len(weights)), fmt.Sprintf("%x", sha256.Sum256(weights))}}},
		grid: transformer{
			depth: depth, heads: heads, activation: relu, epsilon: 1e-5,
			patches: "patches", positions: "positions", block: "%d.", lastNorm: "norm",
			attention:   attentionNames{norm: "norm1", query: "query", key: "key", value: "value", output: "output"},
			feedForward: feedForwardNames{norm: "norm2", hidden: "fc1", output: "fc2"},
		}.grid,
	}
	t.Cleanup(func() { delete(builtIn, name) })
}

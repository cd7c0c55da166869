package spreadsheet

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyFormulasAreQuoted(t *testing.T) {
	for _, formula := range []string{"=A1", "+1", "-1", "@SUM(A1)", "\t=A1", " =A1"} {
		require.Equal(t, "'"+formula, Quote(formula))
		require.Equal(t, formula, Unquote("'"+formula))
	}
	for _, text := range []string{"", "tea", "hand-washing", "a=b", "'tis"} {
		require.Equal(t, text, Quote(text))
		require.Equal(t, text, Unquote(text))
	}
}

package diary

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRename(t *testing.T) {
	names := []string{"food", "food;eating", "food;eating;soup", "food;cooking", "foodie", ""}
	for rename, want := range map[Rename][]string{
		{"food", "meal"}:                {"meal", "meal;eating", "meal;eating;soup", "meal;cooking", "foodie", ""},
		{"food", "home;food"}:           {"home;food", "home;food;eating", "home;food;eating;soup", "home;food;cooking", "foodie", ""},
		{"food", "food;eating"}:         {"food;eating", "food;eating", "food;eating;soup", "food;cooking", "foodie", ""},
		{"food;eating", "food"}:         {"food", "food", "food;soup", "food;cooking", "foodie", ""},
		{"food;eating", "food;cooking"}: {"food", "food;cooking", "food;cooking;soup", "food;cooking", "foodie", ""},
	} {
		for i, name := range names {
			require.Equal(t, want[i], rename.Apply(name), "%v", rename)
		}
	}
}

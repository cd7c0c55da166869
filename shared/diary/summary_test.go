package diary

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSummary(t *testing.T) {
	for want, budget := range map[string]Budget{
		"": {},
		"The camera was dark or covered for all of its 2 h.": {Wear: 120, Dark: 100, Covered: 20},
		"Of 45 s recorded, nothing is labelled yet.":         {Wear: 0.75, Unlabelled: 0.75},
		"Of 2.5 s recorded, 2.5 s went to waving.":           {Wear: 2.5 / 60, Activities: []Amount{{"waving", 2.5 / 60, 0}}},
		"Of 3 h 5 min recorded, 2 h went to driving and 5 min to eating. Another 50 min is unlabelled and 10 min was dark or covered.": {
			Wear: 185, Unlabelled: 50, Dark: 10, Activities: []Amount{{"food;eating", 5, 0}, {"travel;driving", 120, 0}},
		},
		"Of 1 h 1 min recorded, 40 min probably went to work › eating and 20 min to home › eating. All of that is only proposed.": {
			Wear: 61, Unlabelled: 1, Activities: []Amount{{"home;eating", 0, 20}, {"work;eating", 0, 40}},
		},
		"Of 1 h recorded, 1 h went to a. Of that, 10 min is only proposed.": {Wear: 60, Activities: []Amount{{"a", 50, 10}}},
		"Of 3 h recorded, 1 h went to e, 40 min to d, 30 min to c and 20 min to 2 other activities. " +
			"Of that, 45 min is only proposed, including all the time for d; another 30 min is unlabelled.": {
			Wear: 180, Unlabelled: 30, Activities: []Amount{{"a", 0, 5}, {"b", 15, 0}, {"c", 30, 0}, {"d", 0, 40}, {"e", 60, 0}},
		},
	} {
		require.Equal(t, want, budget.Summary())
	}
}

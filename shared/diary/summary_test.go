package diary

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSummary(t *testing.T) {
	for want, budget := range map[string]Budget{
		"": {},
		"The camera was dark or covered for all of its 2 h.":              {Wear: 120, Dark: 100, Covered: 20},
		"In 45 s of footage, nothing is labelled yet.":                    {Wear: 0.75, Unlabelled: 0.75},
		"In 2.5 s of footage, the one known activity was waving (2.5 s).": {Wear: 2.5 / 60, Activities: []Amount{{"waving", 2.5 / 60, 0}}},
		"In 3 h 5 min of footage, the main activities were driving (2 h) and eating (5 min). " +
			"Of the rest, 50 min is unlabelled and 10 min was dark or covered.": {
			Wear: 185, Unlabelled: 50, Dark: 10, Activities: []Amount{{"food;eating", 5, 0}, {"travel;driving", 120, 0}},
		},
		"In 1 h 1 min of footage, the main activities were probably work › eating (40 min) and home › eating (20 min). " +
			"All of this is only proposed.": {
			Wear: 61, Unlabelled: 1, Activities: []Amount{{"home;eating", 0, 20}, {"work;eating", 0, 40}},
		},
		"In 1 h of footage, no activity is known.": {Wear: 60, Unlabelled: 50, Activities: []Amount{{NoActivity, 10, 0}}},
		"In 1 h of footage, the one known activity was a (10 min). Of the rest, 50 min has no activity.": {
			Wear: 60, Activities: []Amount{{"a", 10, 0}, {NoActivity, 50, 0}},
		},
		"In 1 h of footage, the one known activity was a (1 h). In all, 10 min is only proposed.": {Wear: 60, Activities: []Amount{{"a", 50, 10}}},
		"In 3 h of footage, the main activities were e (1 h), d (40 min) and c (30 min). " +
			"In all, 45 min is only proposed, including all of “d”; 30 min is unlabelled.": {
			Wear: 180, Unlabelled: 30, Activities: []Amount{{"a", 0, 5}, {"b", 15, 0}, {"c", 30, 0}, {"d", 0, 40}, {"e", 60, 0}},
		},
	} {
		require.Equal(t, want, budget.Summary())
	}
}

package search

import (
	"regexp"
	"strings"
)

var (
	question = regexp.MustCompile(`(?i)^(?:when|where) (did|was|were) (?:I|we) (?:last |first )?(.+?)(?: last)? ?\??$`)
	silentE  = regexp.MustCompile(`^(..*[^eoy])e$`)
	// doubled matches a verb of one syllable whose last consonant doubles, as in "sitting".
	doubled = regexp.MustCompile(`^[^aeiou]+[aeiou]([bdgmnpt])$`)
)

// Description turns an English question, such as "When did I last drive a car?", into a
// description, "driving a car". The network learnt from captions, and matches a question
// with too many pictures and a bare verb with too few. Any other text is returned as it is.
func Description(text string) string {
	parts := question.FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	if !strings.EqualFold(parts[1], "did") {
		return parts[2]
	}
	verb, rest, _ := strings.Cut(strings.ToLower(parts[2]), " ")
	if stem, ok := strings.CutSuffix(verb, "ie"); ok {
		verb = stem + "y"
	}
	verb = doubled.ReplaceAllString(verb, "$0$1")
	verb = silentE.ReplaceAllString(verb, "$1")
	return strings.TrimSpace(verb + "ing " + rest)
}

package codebook_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/codebook"
)

func levels(book codebook.Book) []string {
	var joined []string
	for _, code := range book.Codes {
		joined = append(joined, strings.Join(code.Levels(), ">"))
	}
	return joined
}

func TestBuiltinBooksHaveTheirPublishedSizes(t *testing.T) {
	for name, want := range map[string]int{"everyday": 40, "adl": 18, "LENA": 13, "fppa": 5, "ntcir12": 21} {
		book, err := codebook.Find(name)
		require.NoError(t, err)
		require.Len(t, book.Codes, want, name)
		for _, code := range book.Codes {
			require.NotEmpty(t, code.Descriptions, code.Name)
		}
	}
	lena, _ := codebook.Find("lena")
	require.Subset(t, levels(lena), []string{"motion>running", "food>eat", "housework"})
	code, found := lena.Code("Read")
	require.True(t, found)
	require.Equal(t, []string{"office work"}, code.Parents)

	_, err := codebook.Find("kinetics")
	require.ErrorContains(t, err, "use everyday, adl, lena")
}

func TestEveryFormGivesTheSameBook(t *testing.T) {
	for name, text := range map[string]string{
		"outline.txt":  "food\n  eat\n  drink, sip\nsleep\n",
		"outline.md":   "\ufeff# Mine\r\n\r\n- food\r\n\t- eat\r\n\t- drink, sip\r\n- sleep",
		"joined.txt":   "food;eat\nfood; drink, sip\nFood;Eat\nsleep\n",
		"joined.csv":   "food;eat\nfood;drink, sip\nsleep\n",
		"merged.CSV":   "food,eat\n,\"drink, sip\"\nsleep,\n",
		"noted.csv":    "sep=,\n# Exported in March\nfood,eat\nfood,\"drink, sip\"\nsleep\n",
		"headed.csv":   "Study codes\nActivity;Notes;Category\neat;any meal;food\ndrink, sip;;food\nsleep;;\n",
		"levels.csv":   "Level 1,Level 2\nfood,eat\n,\"drink, sip\"\nsleep,\n",
		"turned.csv":   "My codes\n\nID;L2;L1\n1;eat;food\n2;drink, sip;food\n3;;sleep\n",
		"levels.txt":   "Level 1\tLevel 2\nfood\teat\nfood\tdrink, sip\nsleep\n",
		"heading.txt":  "Activities\nfood;eat\nfood;drink, sip\nsleep\n",
		"sub.csv":      "Category;Sub-category;Description\nfood;eat;any meal\nfood;drink, sip;\nsleep;;in bed\n",
		"ethogram.tsv": "Behavior code\tBehavior type\tDescription\tKey\tBehavioral category\neat\tState event\t\te\tfood\ndrink, sip\tState event\t\td\tfood\nsleep\tState event\t\ts\t\n",
		"one-cell.csv": "annotation\n\"food;eat\"\n\"food;drink, sip\"\nsleep\n",
	} {
		book, err := codebook.Read(name, strings.NewReader(text))
		require.NoError(t, err, name)
		require.Equal(t, []string{"food>eat", "food>drink, sip", "sleep"}, levels(book), name)
	}
}

func TestAHeaderIsNoActivityAndAnActivityNoHeader(t *testing.T) {
	for text, want := range map[string][]string{
		"code,description\n01,eat\nA2,walk\n":                 {"eat", "walk"},
		"code,description\neat,Having a meal\nwalk,On foot\n": {"eat", "walk"},
		"Code\neat\nwalk\n":                                   {"eat", "walk"},
		"id,name\n1,eat\n2,walk\n":                            {"eat", "walk"},
		"category,code,description\nfood,5035,eat\n":          {"food>eat"},
		"work,meeting\nschool,class\nwork,code\nwork,notes\n": {"work>meeting", "school>class", "work>code", "work>notes"},
	} {
		book, err := codebook.Read("book.csv", strings.NewReader(text))
		require.NoError(t, err, text)
		require.Equal(t, want, levels(book), text)
	}
}

func TestNamesStayDistinct(t *testing.T) {
	book, err := codebook.Read("study.txt", strings.NewReader("home;other\nwork;other\n"))
	require.NoError(t, err)
	require.Equal(t, "study", book.Title)
	require.Equal(t, []string{"home>other (home)", "work>other (work)"}, levels(book))
}

func TestBadBooksAreRefused(t *testing.T) {
	var long strings.Builder
	for i := range codebook.MaxCodes + 1 {
		fmt.Fprintln(&long, i)
	}
	for text, want := range map[string]string{
		"\n\n":                  "names no activity",
		strings.Repeat("a;", 9): "more than 8 levels",
		long.String():           "more than the 5000 allowed",
		strings.Repeat("a\n", codebook.MaxBytes/2+1): "larger than 4 MB",
		"\xff\xd8\xff": "not UTF-8",
	} {
		_, err := codebook.Read("book.txt", strings.NewReader(text))
		require.ErrorContains(t, err, "book.txt")
		require.ErrorContains(t, err, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("food\n  eat\n\tdrink;tea\n", false)
	f.Add("category,activity\nfood,eat\n,drink\n", true)
	f.Fuzz(func(t *testing.T, text string, csv bool) {
		book, _ := codebook.Read(map[bool]string{true: "a.csv", false: "a.txt"}[csv], strings.NewReader(text))
		for _, code := range book.Codes {
			require.NotContains(t, code.Levels(), "")
			require.NotNil(t, code.Parents)
		}
	})
}

func TestDescriptionsAreReadBesideTheNames(t *testing.T) {
	want := []codebook.Code{
		{Name: "eat", Parents: []string{}, Descriptions: []string{"a meal; or a snack", "at a table"}},
		{Name: "walk", Parents: []string{}},
	}
	for _, text := range []string{
		"activity,description\neat,a meal; or a snack\nwalk,\nEat,at a table\neat,at a table\n",
		"Description\tActivity\r\n a meal;  or a snack \teat\r\nat a table\teat\r\n\twalk\r\n",
		"Aktivität;Descriptions\neat;\"a meal; or a snack\"\neat;at a table\nwalk;\n",
		"code,definition\neat,\"a meal;\nor a snack\"\neat,at a table\nwalk\n",
	} {
		book, err := codebook.Read("book.csv", strings.NewReader(text))
		require.NoError(t, err, text)
		require.Equal(t, want, book.Codes, text)
	}
	_, err := codebook.Read("book.csv", strings.NewReader("cooking,stirring pans at a stove\nwalking,going along a street\n"))
	require.ErrorContains(t, err, "looks like descriptions")

	numbered, err := codebook.Read("book.csv", strings.NewReader("code,description\n01,eat\n"))
	require.NoError(t, err)
	require.Equal(t, []codebook.Code{{Name: "eat", Parents: []string{}}}, numbered.Codes)
}

func TestACategoryIsDescribedByItsActivities(t *testing.T) {
	book, err := codebook.Read("book.csv", strings.NewReader("category,activity,description\nfood,eat,a meal\nfood,drink,\n,sleep,in bed\n"))
	require.NoError(t, err)
	require.Equal(t, book, book.AtLevel(0))
	require.Equal(t, book, book.AtLevel(2))
	require.Equal(t, []codebook.Code{
		{Name: "food", Parents: []string{}, Descriptions: []string{"eat", "a meal", "drink"}},
		{Name: "sleep", Parents: []string{}, Descriptions: []string{"in bed"}},
	}, book.AtLevel(1).Codes)
}

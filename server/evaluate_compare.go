package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"egolens/shared/feature"
	"egolens/shared/recipes"
)

// The comparisons of the two papers. A recipe that has both streams comes before
// those with one, which then find their vectors in the cache.
var (
	featuresTable = []string{
		"mmsp-tpmm:pooling=max:layer=fc7",
		"mmsp-tpmm:pooling=max:layer=pool5",
		"mmsp-tpmm:pooling=max:layer=mmsp",
		"mmsp-tpmm:pooling=max:layer=mmsp+fc7",
	}
	poolingTable = []string{
		"mmsp-tpmm:pooling=mean",
		"mmsp-tpmm:pooling=max",
		"mmsp-tpmm:pooling=pot",
		"mmsp-tpmm:pooling=tpmm",
		"mmsp-tpmm:pooling=adaptive",
	}
	streamsTable = []string{
		"mmsp-tpmm:rate=1:streams=both",
		"mmsp-tpmm:rate=1:streams=appearance",
		"mmsp-tpmm:rate=1:streams=motion",
		"mmsp-tpmm:rate=10:streams=both",
		"mmsp-tpmm:rate=10:streams=appearance",
		"mmsp-tpmm:rate=10:streams=motion",
	}
	tables = map[string][]string{
		"features":    featuresTable,
		"pooling":     poolingTable,
		"streams":     streamsTable,
		"video-paper": slices.Concat(featuresTable, poolingTable, streamsTable),
		"photo-paper": {
			"fc6-forest:classifier=network",
			"fc6-forest:inputs=prob",
			"fc6-forest:inputs=fc6",
			"fc6-forest:inputs=fc6+prob",
			"fc6-forest:inputs=vector+prob",
		},
		"backbones": backbonesTable(),
	}
)

func backbonesTable() (names []string) {
	for _, b := range feature.Backbones {
		names = append(names, "backbone="+b.Name)
	}
	return names
}

// contender is a recipe under the name that its report gives it.
type contender struct {
	name   string
	recipe recipes.Recipe
}

// contenders returns the recipes that --compare lists, each on top of the
// command's own flags, or without it the one that those flags make.
func contenders(base recipeFlags, compare []string, photos bool) ([]contender, error) {
	if len(compare) == 0 {
		recipe, err := base.recipe(photos)
		return []contender{{recipe.Name, recipe}}, err
	}
	var all []contender
	for _, item := range compare {
		names, isTable := tables[item]
		if !isTable {
			names = []string{item}
		}
		for _, name := range names {
			flags, err := parseVariant(name)
			var recipe recipes.Recipe
			if err == nil {
				recipe, err = base.recipe(photos, flags)
			}
			if err != nil {
				return nil, fmt.Errorf("--compare %s: %w", name, err)
			}
			all = append(all, contender{name, recipe})
		}
	}
	return all, nil
}

// parseVariant reads a recipe's name, its flags without their dashes, or both,
// joined by colons: "mmsp-tpmm:rate=4:centre".
func parseVariant(text string) (recipeFlags, error) {
	var args []string
	for i, part := range strings.Split(text, ":") {
		if i == 0 && !strings.Contains(part, "=") {
			part = "recipe=" + part
		}
		args = append(args, "--"+part)
	}
	var flags recipeFlags
	_, err := kong.Must(&flags, kong.NoDefaultHelp(), recipeVars).Parse(args)
	return flags, err
}

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"egolens/server/internal/library"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/media"
	"egolens/shared/footage"
	"egolens/shared/labelfile"
)

// allotment is the footage that one wearer is to get.
type allotment struct {
	Wearer string `json:"wearer"`
	// New says that the study does not have the wearer yet.
	New   bool     `json:"new"`
	Paths []string `json:"paths"`
	Files int      `json:"files"`
	// Refusal says why the footage is left out, or is empty.
	Refusal string `json:"refusal,omitzero"`
	imported
}

// importStudy gives each wearer their footage, and then the study its labels and models.
func (cmd *importCmd) importStudy(ctx context.Context, c console, lib *library.Library, files sorted, result *imported) (err error) {
	if result.Wearers, err = cmd.allot(c, files); err != nil {
		return err
	}
	lead, err := lib.LeadOf(ctx, cmd.Study, cmd.User)
	if fault.Of(err) == fault.NotFound && len(result.Wearers) > 0 {
		if cmd.Preview {
			fmt.Fprintf(c.log, "There is no study named %q yet. The import would make it.\n", cmd.Study)
			return printAllotments(c.log, result.Wearers)
		}
		lead, err = cmd.addStudy(ctx, c, lib)
	}
	if err == nil {
		err = cmd.checkStudy(ctx, lead, result.Wearers)
	}
	if err == nil {
		err = printAllotments(c.log, result.Wearers)
	}
	if err == nil && cmd.Wearer != "" && len(files.footage) == 0 {
		err = requireWearer(ctx, lead, cmd.Wearer)
	}
	if err != nil || cmd.Preview {
		return err
	}
	if cmd.Wearer != "" { // everything else is that wearer's too
		id, err := lead.AddWearer(ctx, cmd.Wearer)
		if result.Wearers = nil; err != nil {
			return err
		}
		return cmd.importAll(ctx, c, lib, lead.Within(id), files, result)
	}
	files.footage = nil
	return cmd.importAll(ctx, c, lib, lead, files, result)
}

// requireWearer keeps a mistyped code from becoming a wearer with no footage.
func requireWearer(ctx context.Context, lead library.User, code string) error {
	found, err := lead.PreviewWearers(ctx, []string{code})
	if err == nil && found[0].Wearer == 0 {
		return fmt.Errorf("the study has no wearer %q; check the code, or import their footage first", code)
	}
	return err
}

func (cmd *importCmd) addStudy(ctx context.Context, c console, lib *library.Library) (library.User, error) {
	account, err := lib.FindAccount(ctx, cmd.User)
	if err == nil {
		_, err = lib.As(account.ID).AddStudy(ctx, library.StudyRules{Name: cmd.Study, WearerFirst: cmd.WearerFirst})
	}
	if err != nil {
		return library.User{}, err
	}
	fmt.Fprintf(c.log, "Made the study %q, which %s leads.\n", cmd.Study, account.Name)
	return lib.LeadOf(ctx, cmd.Study, account.Name)
}

// checkStudy holds the study to --wearer-first, and notes what it makes of each wearer's code.
func (cmd *importCmd) checkStudy(ctx context.Context, lead library.User, wearers []allotment) error {
	if rules, err := lead.Rules(ctx); err != nil {
		return err
	} else if cmd.WearerFirst && !rules.WearerFirst && !cmd.Preview {
		rules.WearerFirst = true
		if err := lead.SetRules(ctx, rules); err != nil {
			return err
		}
	}
	var codes []string
	for _, w := range wearers {
		codes = append(codes, w.Wearer)
	}
	enrolments, err := lead.PreviewWearers(ctx, codes)
	for i, e := range enrolments {
		wearers[i].Wearer, wearers[i].New, wearers[i].Refusal = e.Code, e.Wearer == 0, e.Refusal
	}
	return err
}

// allot says who gets which footage: the wearer that --wearer names, the one
// that each folder is named for, or those that a label table's rows name.
func (cmd *importCmd) allot(c console, files sorted) (wearers []allotment, err error) {
	switch {
	case cmd.Wearer != "" && len(files.footage) > 0:
		wearers = []allotment{{Wearer: cmd.Wearer, Paths: files.footage}}
	case len(files.sensors) > 0 && cmd.Wearer == "":
		return nil, errors.New("a sensor belongs to one wearer; name them with --wearer")
	case len(files.footage) > 0:
		for i := 0; i < len(files.footage) && err == nil; i++ {
			wearers, err = addFolders(c, wearers, files.footage[i], files.labels)
		}
	case cmd.Wearer == "":
		for i := 0; i < len(files.labels) && err == nil; i++ {
			wearers, err = cmd.addNamed(wearers, files.labels[i])
		}
	}
	for i := range wearers {
		wearers[i].New, wearers[i].Files = true, countFootage(wearers[i].Paths)
	}
	if wearers = slices.DeleteFunc(wearers, func(w allotment) bool { return w.Files == 0 }); err == nil && len(wearers) == 0 && len(files.footage) > 0 {
		err = fmt.Errorf("there is no photo or video at %s of a kind that can be read; check the path", files.footage[0])
	}
	return wearers, err
}

// cardFolder matches the names that cameras give their folders, which are no wearers' codes.
var cardFolder = regexp.MustCompile(`(?i)^(DCIM|(19|20)\d\d[-_]?[01]\d[-_]?[0-3]\d)$`)

// addFolders gives each folder in a study's folder to the wearer of its name.
func addFolders(c console, wearers []allotment, study string, labels []string) ([]allotment, error) {
	const remedy = "give the folder that has a folder for each wearer, or name one wearer with --wearer"
	entries, err := os.ReadDir(study)
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, remedy)
	}
	for _, entry := range entries {
		path := filepath.Join(study, entry.Name())
		switch info, err := os.Stat(path); {
		case strings.HasPrefix(entry.Name(), ".") || footage.Litter(entry.Name()) || slices.Contains(labels, path):
		case err != nil:
			return nil, fmt.Errorf("%w; check that its disk is plugged in", err)
		case info.IsDir() && cardFolder.MatchString(entry.Name()):
			return nil, fmt.Errorf("%s is named like a part of one wearer's card; %s", path, remedy)
		case footage.KindOf(path) != footage.Other && !info.IsDir():
			return nil, fmt.Errorf("%s is in no wearer's folder; %s", path, remedy)
		case info.IsDir():
			wearers = give(wearers, entry.Name(), path)
		default:
			c.warn(path + " is in no wearer's folder, and was left out; name it too if it holds labels")
		}
	}
	return wearers, nil
}

// addNamed gives the footage that a label file names to each row's person, as far as it is found from the file's folder.
func (cmd *importCmd) addNamed(wearers []allotment, labels string) ([]allotment, error) {
	data, err := os.ReadFile(labels)
	if err != nil {
		return nil, fmt.Errorf("%w; check the path", err)
	}
	people, err := labelfile.People(labels, bytes.NewReader(data), labelfile.Options{Label: cmd.Label, FrameRate: cmd.FPS})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", labels, err)
	}
	owners := map[string]string{}
	for _, person := range slices.DeleteFunc(people, func(p labelfile.Person) bool { return p.Name == "" }) {
		for _, path := range person.Paths {
			if path = filepath.FromSlash(labelfile.Slashed(path)); !filepath.IsAbs(path) {
				path = filepath.Join(filepath.Dir(labels), path)
			}
			if _, err := os.Stat(path); err != nil { // it may have been imported already; if not, its rows are reported
				continue
			}
			if other := owners[path]; other != "" && other != person.Name {
				return nil, fmt.Errorf("%s gives %s to both %s and %s; correct its rows", labels, path, other, person.Name)
			}
			owners[path], wearers = person.Name, give(wearers, person.Name, path)
		}
	}
	return wearers, nil
}

func give(wearers []allotment, code, path string) []allotment {
	i := slices.IndexFunc(wearers, func(w allotment) bool { return strings.EqualFold(w.Wearer, code) })
	if i < 0 {
		return append(wearers, allotment{Wearer: code, Paths: []string{path}})
	}
	wearers[i].Paths = append(wearers[i].Paths, path)
	return wearers
}

// countFootage counts the photos and videos at some paths. One that cannot be listed counts as one, for its import to report.
func countFootage(paths []string) (count int) {
	for _, path := range paths {
		files, err := media.Files(path)
		if err != nil {
			count++
		}
		count += len(slices.DeleteFunc(files, func(file string) bool { return footage.KindOf(file) == footage.Other }))
	}
	return count
}

func printAllotments(w io.Writer, wearers []allotment) error {
	if len(wearers) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Wearer\tFiles\tFrom\t")
	for _, a := range wearers {
		from, remark := a.Paths[0], ""
		if len(a.Paths) > 1 {
			from += fmt.Sprintf(" and %d more", len(a.Paths)-1)
		}
		if a.Refusal != "" {
			remark = "left out: " + a.Refusal
		} else if a.New {
			remark = "new"
		}
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", a.Wearer, a.Files, from, remark)
	}
	return table.Flush()
}

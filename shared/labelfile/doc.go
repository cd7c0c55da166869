// Package labelfile reads and writes label files, and places their rows on
// footage. The commands, the Library and the Studio all use it, so a file means
// the same in each.
//
// Read turns a file of any format into rows. Row.InVideo and Row.InPhotos then
// say which part of a video or of a folder a row means, and Place does that for
// a person's whole diary. A format is one file here, and one line in formats.
//
// The Studio links only the writers that it calls. No reader may therefore be
// reachable from an init function or from a variable that needs initialising.
package labelfile

//go:build js && wasm

package bridge

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"syscall/js"

	"egolens/wasm/media"
)

// Photo implements studio.Browser.
func (h Host) Photo(ctx context.Context, file media.File) ([]byte, error) {
	return callForBytes(ctx, h.js, "photo", file.Handle)
}

// PlayableVideo implements studio.Browser.
func (h Host) PlayableVideo(ctx context.Context, file media.File) (media.File, error) {
	return h.derive(ctx, "playableVideo", file)
}

// ShowablePhoto implements studio.Browser.
func (h Host) ShowablePhoto(ctx context.Context, file media.File) (media.File, error) {
	return h.derive(ctx, "showablePhoto", file)
}

func (h Host) derive(ctx context.Context, method string, file media.File) (media.File, error) {
	handle, err := call(ctx, h.js, method, file.Handle)
	if err != nil {
		return media.File{}, err
	}
	return goFile(handle), nil
}

func goFile(handle js.Value) media.File {
	return media.File{Handle: handle.Get("$file").Int(), Name: handle.Get("name").String(), Size: int64(handle.Get("size").Float())}
}

// Read implements studio.Browser.
func (h Host) Read(ctx context.Context, file media.File) io.ReaderAt {
	return readerAt(func(p []byte, offset int64) (int, error) {
		array, err := call(ctx, h.js, "read", file.Handle, offset, len(p))
		if err != nil {
			return 0, fmt.Errorf("it cannot be read (%w); choose it again", err)
		}
		if n := js.CopyBytesToGo(p, array); n < len(p) {
			return n, io.EOF
		}
		return len(p), nil
	})
}

type readerAt func(p []byte, offset int64) (int, error)

func (r readerAt) ReadAt(p []byte, offset int64) (int, error) { return r(p, offset) }

// Create implements studio.Browser. The bytes go to Blobs as they come, which
// the browser keeps on disk if they are many.
func (h Host) Create(name, mediaType string, write func(io.Writer) error) (media.File, error) {
	var parts blobs
	buffered := bufio.NewWriterSize(&parts, 1<<20)
	if err := write(buffered); err != nil {
		return media.File{}, err
	}
	if err := buffered.Flush(); err != nil {
		return media.File{}, err
	}
	return goFile(h.js.Call("create", []any(parts), name, mediaType)), nil
}

type blobs []any

func (b *blobs) Write(p []byte) (int, error) {
	*b = append(*b, js.Global().Get("Blob").New([]any{jsBytes(p)}))
	return len(p), nil
}

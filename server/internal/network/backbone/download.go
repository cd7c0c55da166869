package backbone

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"
)

// stallTimeout is how long a download may go without a byte. It is generous
// because a mirror may fetch a whole file before it answers.
var stallTimeout = 2 * time.Minute

func (s Source) url(file string) string {
	endpoint := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	return fmt.Sprintf("%s/%s/resolve/%s/%s", endpoint, s.Repository, s.Revision, file)
}

// download appends to a file until it holds the first size bytes of a URL, not counting a gap.
type download struct {
	url      string
	gap      gap
	file     *os.File
	size     int64
	progress func(done int64)
}

// complete repeats the request after a cut connection, as long as each attempt brings more bytes.
func (d download) complete(ctx context.Context) error {
	var err error
	for before := int64(-1); ; {
		info, statErr := d.file.Stat()
		switch {
		case statErr != nil:
			return statErr
		case info.Size() >= d.size:
			return nil
		case info.Size() == before:
			return err
		}
		before = info.Size()
		err = d.request(ctx, before)
	}
}

func (d download) request(ctx context.Context, done int64) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallTimeout, func() { cancel(fmt.Errorf("nothing came for %v", stallTimeout)) })
	defer stall.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.url, nil)
	if err != nil {
		return err
	}
	end, shift := d.size, d.gap.size() // a request stays on one side of the gap
	if done < d.gap.from {
		end, shift = d.gap.from, 0
	}
	request.Header.Set("Range", fmt.Sprintf("bytes=%d-%d", shift+done, shift+end-1))
	host := request.URL.Host // a whole address would bury the cause
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		err = fmt.Errorf("cannot reach %s: %w", host, errors.Unwrap(err))
		if proxy, _ := http.ProxyFromEnvironment(request); proxy != nil { // a bad setting is in err already
			return fmt.Errorf("through the proxy %s: %w", proxy.Host, err)
		}
		return err
	}
	defer response.Body.Close()
	var skip int64
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK: // the server ignores ranges
		skip = shift + done
	default:
		return fmt.Errorf("%s answered %s", host, response.Status)
	}

	const step = 256 << 10
	for ; skip > 0; skip -= step {
		if _, err := io.CopyN(io.Discard, response.Body, min(step, skip)); err != nil {
			return fmt.Errorf("the answer of %s was cut short: %w", host, err)
		}
		stall.Reset(stallTimeout)
	}
	for d.progress(done); done < end; d.progress(done) {
		n, err := io.CopyN(d.file, response.Body, min(step, end-done))
		if done += n; err != nil {
			return fmt.Errorf("the download from %s stopped after %d of %d bytes: %w", host, done, d.size, err)
		}
		stall.Reset(stallTimeout)
	}
	return nil
}

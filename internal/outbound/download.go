package outbound

import (
	"context"
	"io"
	"net/http"
	"time"
)

// Download copies a reply of any duration, as long as the service is never
// silent. Progress is told the bytes so far and, if the service says it, the total.
func (c *Client) Download(ctx context.Context, address string, maxBytes int64, to io.Writer, progress func(done, total int64)) error {
	call, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(c.config.Timeout, cancel)
	defer silence.Stop()
	fail := func(kind Kind, cause error) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if call.Err() != nil {
			kind = Silent
		}
		return c.Fail(Failure{Kind: kind, Cause: cause})
	}

	request, err := http.NewRequestWithContext(call, http.MethodGet, address, nil)
	if err != nil {
		return fail(Unreachable, err)
	}
	request.Header.Set("User-Agent", userAgent)
	response, err := (&http.Client{Transport: c.plain}).Do(request)
	if err != nil {
		return fail(Unreachable, err)
	}
	defer response.Body.Close()
	if err := c.Check(Reply{Status: response.StatusCode, Header: response.Header}); err != nil {
		return err
	}
	buffer := make([]byte, 1<<16)
	for done := int64(0); max(done, response.ContentLength) <= maxBytes; {
		read, readErr := response.Body.Read(buffer)
		silence.Reset(c.config.Timeout)
		if _, err := to.Write(buffer[:read]); err != nil {
			return err
		}
		if done += int64(read); response.ContentLength > 0 {
			progress(done, response.ContentLength)
		}
		if readErr == io.EOF && done <= maxBytes {
			return nil
		}
		if readErr != nil && readErr != io.EOF {
			return fail(CutShort, readErr)
		}
	}
	return fail(TooLarge, nil)
}

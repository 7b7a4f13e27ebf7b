package outbound

import (
	"context"
	"io"
	"net/http"
)

// Download copies a reply of any duration, as long as the service is never
// silent. Progress is told the bytes so far and, if the service says it, the total.
func (c *Client) Download(ctx context.Context, address string, maxBytes int64, to io.Writer, progress func(done, total int64)) error {
	_, err := c.watched(ctx, ctx, func(call context.Context, onProgress func()) (Reply, Kind, error) {
		kind, err := c.download(call, address, maxBytes, to, func(done, total int64) {
			if onProgress(); total > 0 {
				progress(done, total)
			}
		})
		return Reply{}, kind, err
	})
	return err
}

// download gives no kind with an error that is not the network's.
func (c *Client) download(ctx context.Context, address string, maxBytes int64, to io.Writer, progress func(done, total int64)) (Kind, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return Unreachable, err
	}
	request.Header.Set("User-Agent", userAgent)
	response, err := (&http.Client{Transport: c.plain}).Do(request)
	if err != nil {
		return Unreachable, err
	}
	defer response.Body.Close()
	if err := c.Check(Reply{Status: response.StatusCode, Header: response.Header}); err != nil {
		return "", err
	}
	buffer := make([]byte, 1<<16)
	for done := int64(0); max(done, response.ContentLength) <= maxBytes; {
		read, readErr := response.Body.Read(buffer)
		if _, err := to.Write(buffer[:read]); err != nil {
			return "", err
		}
		done += int64(read)
		progress(done, response.ContentLength)
		if readErr == io.EOF && done <= maxBytes {
			return "", nil
		}
		if readErr != nil && readErr != io.EOF {
			return CutShort, readErr
		}
	}
	return TooLarge, nil
}

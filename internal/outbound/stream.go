package outbound

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
)

// Stream posts a request and hands over the data of each server-sent event as
// it arrives, until the reply ends or each says that it is done. A reply that
// is not 2xx is returned whole. The call is never repeated, follows no redirect,
// and may last as long as the service keeps talking.
func (c *Client) Stream(ctx context.Context, request Request, each func(data []byte) (done bool)) (Reply, error) {
	if err := Sleep(ctx, c.takeTurn()); err != nil {
		return Reply{}, err
	}
	return c.watched(ctx, ctx, func(call context.Context, onProgress func()) (Reply, Kind, error) {
		return c.stream(call, request, onProgress, each)
	})
}

func (c *Client) stream(ctx context.Context, request Request, onProgress func(), each func([]byte) bool) (Reply, Kind, error) {
	const mostErrorBytes = 64 << 10
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, request.URL, bytes.NewReader(request.Body))
	if err != nil {
		return Reply{}, Unreachable, err
	}
	call.Header = request.Header.Clone()
	call.Header.Set("User-Agent", userAgent)
	response, err := c.plain.RoundTrip(call)
	if err != nil {
		return Reply{}, Unreachable, err
	}
	defer response.Body.Close()
	reply := Reply{Status: response.StatusCode, Header: response.Header}
	if !reply.OK() {
		reply.Body, _ = io.ReadAll(io.LimitReader(response.Body, mostErrorBytes)) // the status says enough without it
		return reply, "", nil
	}
	body := &io.LimitedReader{R: watchedReader{response.Body, onProgress}, N: cmp.Or(request.MaxBytes, defaultMaxBytes)}
	switch err := readEvents(body, each); {
	case body.N == 0:
		return reply, TooLarge, nil
	case err != nil:
		return reply, CutShort, err
	}
	return reply, "", nil
}

// readEvents follows the HTML standard's text/event-stream, of which it keeps the data.
func readEvents(body io.Reader, each func([]byte) bool) error {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, defaultMaxBytes)
	var data [][]byte
	for lines.Scan() {
		if value, is := bytes.CutPrefix(lines.Bytes(), []byte("data:")); is {
			data = append(data, bytes.Clone(bytes.TrimPrefix(value, []byte(" "))))
		} else if len(lines.Bytes()) == 0 && data != nil {
			if event := bytes.Join(data, []byte("\n")); len(event) > 0 && each(event) {
				return nil
			}
			data = nil
		}
	}
	// Some servers end their last event with the stream, and no empty line.
	if data != nil && lines.Err() == nil {
		each(bytes.Join(data, []byte("\n")))
	}
	return lines.Err()
}

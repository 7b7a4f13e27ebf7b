package llm

import (
	"bytes"
	"encoding/json"
	"testing"
)

// Each line is an event. Whatever arrives, a tool call's arguments are an object.
func FuzzEvents(f *testing.F) {
	f.Add([]byte(`{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"a","name":"get_today"}}
{"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{\"date\":"}}`))
	f.Add([]byte(`{"choices":[{"delta":{"content":"Hi","tool_calls":[{"index":0,"id":"a","function":{"name":"get_today","arguments":"{}"}}]}}]}`))
	f.Fuzz(func(t *testing.T, events []byte) {
		for _, r := range []protocol{&anthropicReader{}, &openAIReader{}} {
			for event := range bytes.Lines(events) {
				r.take(event)
			}
			for _, call := range r.message().Calls {
				if err := json.Unmarshal(call.object(), new(struct{})); err != nil {
					t.Errorf("%q: %v", events, err)
				}
			}
		}
	})
}

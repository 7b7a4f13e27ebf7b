// Package mcp serves the catalogue to models through the Model Context Protocol.
package mcp

import (
	"context"
	"log/slog"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/pacer-coach/pacer/internal/op"
)

// NewServer returns a server that offers what the caller may use. For a coach, every tool takes athlete.
// A server for one request names the tool that it calls, if any, and is spared describing the others.
func NewServer(ctx context.Context, catalogue *op.Catalogue, caller op.Caller, version, called string) (*sdk.Server, error) {
	club, err := catalogue.Club(ctx, caller)
	if err != nil {
		return nil, err
	}
	server := sdk.NewServer(&sdk.Implementation{Name: "pacer", Title: "Pacer", Version: version}, &sdk.ServerOptions{
		Instructions: instructions,
		Logger:       slog.New(slog.DiscardHandler),
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}, Prompts: &sdk.PromptCapabilities{}, Resources: &sdk.ResourceCapabilities{}},
		SetCacheable: func(_ context.Context, _ sdk.Request, cache *sdk.Cacheable) { cache.CacheScope = "private" },
	})
	offered := catalogue.Offered(caller)
	for _, operation := range offered {
		if called != "" && operation.Name != called {
			continue
		}
		tool := describe(operation)
		if len(club) > 0 {
			tool.InputSchema = operation.CoachSchema()
		}
		server.AddTool(tool, handler(catalogue, caller))
	}
	addPrompts(server, offered)
	addResources(server, catalogue, caller)
	return server, nil
}

// describe declares no output schema: one has broken calls in Claude Desktop,
// and all of them together would triple the list.
func describe(operation op.Operation) *sdk.Tool {
	return &sdk.Tool{
		Name: operation.Name, Description: operation.Doc, InputSchema: operation.InputSchema(),
		Annotations: &sdk.ToolAnnotations{
			Title:           operation.Title,
			ReadOnlyHint:    !operation.Effect.Writes(),
			DestructiveHint: new(operation.Effect == op.Destroy),
			IdempotentHint:  true,
			OpenWorldHint:   new(operation.Outside),
		},
	}
}

// handler gives the same JSON as text and as structured content, since some
// clients show a model only the one and some only the other.
func handler(catalogue *op.Catalogue, caller op.Caller) sdk.ToolHandler {
	return func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		caller := caller
		if client := request.ClientInfo(); client != nil && caller.Client == "" {
			caller.Client = client.Name
		}
		reply, err := catalogue.Call(ctx, caller, request.Params.Name, request.Params.Arguments)
		if err != nil {
			result := &sdk.CallToolResult{}
			result.SetError(err)
			return result, nil
		}
		content := []sdk.Content{&sdk.TextContent{Text: string(reply.JSON)}}
		if reply.PNG != nil {
			content = append(content, &sdk.ImageContent{MIMEType: "image/png", Data: reply.PNG})
		}
		return &sdk.CallToolResult{Content: content, StructuredContent: reply.JSON}, nil
	}
}

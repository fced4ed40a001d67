package lsp

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"
)

// progress is the work that the user is being shown, and can cancel.
type progress struct {
	tokens  atomic.Int64
	cancels sync.Map // of context.CancelFunc, by token
}

// longWork is how long work goes on before it is shown.
const longWork = 500 * time.Millisecond

// track shows work under a title if it lasts, with the client's token if it gave one. Call done when it ends.
func (s *server) track(
	ctx context.Context, token protocol.ProgressToken, title string,
) (work context.Context, done func()) {
	work, done = context.WithCancel(ctx)
	if token == nil && !pinned(ctx).editor.progress {
		return work, done
	}
	go func() {
		select {
		case <-work.Done():
			return
		case <-time.After(longWork):
		}
		if token == nil {
			token = protocol.String(fmt.Sprint("memref-", s.progress.tokens.Add(1)))
			if s.client.WorkDoneProgressCreate(s.life, &protocol.WorkDoneProgressCreateParams{Token: token}) != nil {
				return
			}
		}
		s.progress.cancels.Store(token, done)
		defer s.progress.cancels.Delete(token)
		s.report(token, &protocol.WorkDoneProgressBegin{Kind: "begin", Title: title, Cancellable: new(true)})
		<-work.Done()
		s.report(token, &protocol.WorkDoneProgressEnd{Kind: "end"})
	}()
	return work, done
}

func (s *server) report(token protocol.ProgressToken, step any) {
	s.sent(s.client.Progress(s.life, &protocol.ProgressParams{Token: token, Value: marshal(step)}))
}

func (s *server) WorkDoneProgressCancel(_ context.Context, params *protocol.WorkDoneProgressCancelParams) error {
	if cancel, ok := s.progress.cancels.Load(params.Token); ok {
		cancel.(func())()
	}
	return nil
}

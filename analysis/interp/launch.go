package interp

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

func init() {
	register(doNothing, "gpu.wait", "gpu.host_register", "gpu.host_unregister", "gpu.set_default_device")
	registerInKernels(compileDynamicSharedMemory, "gpu.dynamic_shared_memory")
}

// axes are sizes or positions along x, y and z.
type axes [3]int64

func (a axes) count() int64 { return a[0] * a[1] * a[2] }

// position returns that of the n-th member of a grid of these sizes.
func (a axes) position(n int64) axes { return axes{n % a[0], n / a[0] % a[1], n / (a[0] * a[1])} }

func (a axes) String() string { return "(" + ir.Join(a[:]) + ")" }

// launch is a kernel that is running. Its blocks run one after the other.
type launch struct {
	*machine
	site, body           *ir.Op // the op that asked for it, and the op whose region it runs
	device               *device
	grid, block, cluster axes
	dynamicBytes         int64

	blockNumber int64
	threads     []*thread
	scratch     []*thread
	shared      map[any]descriptor // the workgroup memory of the present block
	races
}

func (l *launch) laneOf(t *thread) int64 { return t.id % int64(l.device.Wave) }

// describe names a thread of the present block.
func (l *launch) describe(id int64) string {
	return l.describeInGrid(l.blockNumber*l.block.count() + id)
}

func (l *launch) describeInGrid(thread int64) string {
	id, block := thread%l.block.count(), thread/l.block.count()
	return fmt.Sprintf("thread %s, of wave %d in block %s",
		l.block.position(id), id/int64(l.device.Wave), l.grid.position(block))
}

func (c *compiler) needDevice() {
	if c.device == nil {
		c.refuse("it needs the threads of a kernel; launch its function, or give --block")
	}
}

func compileLaunch(c *compiler, op *ir.Op) {
	if c.device != nil {
		c.refuse("it is in a kernel itself")
	}
	sizes := op.Def.Launch
	grid, block := c.launchSizes(op, sizes.Grid), c.launchSizes(op, sizes.Block)
	cluster, dynamicBytes := c.launchSizes(op, sizes.Cluster), c.launchSize(op, sizes.SharedMemory, 0)
	body := op
	if op.Def.Call != nil {
		body = c.callee(op)
	}
	if body != op && !HasBody(body) {
		c.refuse("%s has no body", symbolOf(body))
	}
	m, device := c.machine, c.deviceFor(body)
	run := c.kernel(op, body, device)
	c.emit(func(r frame) {
		read := func(sizes [3]slot) axes { return axes{r[sizes[0]].int(), r[sizes[1]].int(), r[sizes[2]].int()} }
		run(r, &launch{
			machine: m, site: op, body: body, device: device,
			grid: read(grid), block: read(block), cluster: read(cluster), dynamicBytes: r[dynamicBytes].int(),
		})
	})
}

func (c *compiler) launchSize(op *ir.Op, operand string, otherwise int64) slot {
	c.require(op.Operands(operand), "is a size of a launch")
	if use := op.Operand(operand); use != nil {
		return c.use(use).at
	}
	return c.Const(otherwise)
}

func (c *compiler) launchSizes(op *ir.Op, operands [3]string) (sizes [3]slot) {
	for axis, operand := range operands {
		sizes[axis] = c.launchSize(op, operand, 1)
	}
	return sizes
}

// kernel returns what runs a launch, given the frame of the host.
func (c *compiler) kernel(op, body *ir.Op, device *device) func(host frame, l *launch) {
	m, function := c.machine, c.function
	if body != op {
		args := c.uses(op.Operands(op.Def.Call.Arguments))
		return func(host frame, l *launch) {
			callee := m.compiled(body, device)
			start := slices.Clone(callee.initial)
			for i, arg := range args {
				copy(start.of(callee.params[i]), host.of(arg))
			}
			l.run(callee, callee.body, start)
		}
	}
	c.device = device
	defer func() { c.device = nil }()
	inline := c.nested(func() {
		c.launchIndices(op)
		c.attributions(op)
		c.inline(op.Regions[0], nil)
	})
	return func(host frame, l *launch) { l.run(function, inline, host) }
}

// attributions emits the buffers that a kernel declares beside its arguments.
func (c *compiler) attributions(op *ir.Op) {
	workgroup, private := dialect.Attributions(op)
	declare := func(buffers []ir.Value, where storage) {
		for i, result := range c.definitions(buffers) {
			c.needDevice()
			t := buffers[i].Type.(*ir.MemRef)
			if ir.CountDynamic(t.Shape) > 0 {
				c.refuse("nothing gives the sizes of %s", buffers[i].Ref())
			}
			c.newBuffer(result, t, layout.RowMajor(c, c.shape(t, nil)), where)
		}
	}
	declare(workgroup, inWorkgroup)
	declare(private, onStack)
}

func compileDynamicSharedMemory(c *compiler, op *ir.Op) {
	c.needDevice()
	none, bytes := c.Const(0), c.newSlot()
	m, result, element := c.machine, c.result(op), c.format(ir.I8)
	c.emit(func(r frame) { r[bytes] = integer(m.launch.dynamicBytes) })
	c.setMemRef(op, memRef{none, none, none, layout.RowMajor(c, []slot{bytes})})
	c.emit(func(r frame) { m.launch.share(m.launch, m.launch.site, r.of(result), element) })
}

// share gives a view the buffer that the present block has under a key. The first thread to ask makes it.
func (l *launch) share(key any, op *ir.Op, d descriptor, element format) {
	if l.shared[key] == nil {
		l.allocateFor(op, d, element, inWorkgroup)
		l.shared[key] = slices.Clone(d)
	}
	copy(d[:rankWord], l.shared[key])
}

// run runs code in each thread of the grid, in a frame that starts as a copy of the given one.
func (l *launch) run(f *function, body *code, start frame) {
	l.checkSizes()
	if l.grid.count() == 0 {
		return
	}
	host, frames := l.thread, l.block.count()*int64(len(start))*wordBytes
	l.reserve(l.site, frames)
	l.spend(l.site, frames/wordBytes)
	l.shared, l.scratch = map[any]descriptor{}, make([]*thread, l.device.Wave)
	for id := range l.block.count() {
		t := &thread{lane: lane{host: host, id: id}}
		var stop func()
		t.resume, stop = iter.Pull(l.life(t, activation{f, slices.Clone(start), l.site}, body))
		defer stop()
		l.threads = append(l.threads, t)
	}
	l.launch = l
	for l.blockNumber = range l.grid.count() {
		l.runBlock()
		l.endBlock()
	}
	l.forgetAll()
	l.launch, l.thread = nil, host
	l.inUse -= frames
}

// life is that of a thread, which runs the kernel once for each block.
func (l *launch) life(t *thread, kernel activation, body *code) iter.Seq[struct{}] {
	return func(yield func(struct{}) bool) {
		defer func() {
			if end := recover(); end != nil && end != any(abandoned{}) {
				panic(end)
			}
		}()
		t.yield = yield
		for {
			l.spend(l.site, meetingCost)
			l.activate(kernel, body)
			t.pause(nil)
		}
	}
}

func (l *launch) endBlock() {
	for _, d := range l.shared {
		l.release(l.body, l.bufferOf(d[handleWord].bits))
	}
	clear(l.shared)
	l.epochs = [2]uint32{}
}

func (l *launch) checkSizes() {
	fail := func(format string, args ...any) { panic(faultf(l.site, codeInvalidLaunch, format, args...)) }
	exact := func(sizes ...axes) (n int64, ok bool) {
		product := ir.Static(1)
		for _, a := range sizes {
			product = layout.Extents.Mul(product, layout.Product(layout.Extents, ir.Extents(a[:])))
			if slices.Min(a[:]) < 0 {
				return 0, false
			}
		}
		return product.Static()
	}
	if threads, ok := exact(l.block); !ok || threads < 1 || threads > chip.MaxThreads {
		fail("a block has from 1 to %d threads, not %s", chip.MaxThreads, l.block)
	}
	if threads, ok := exact(l.block, l.grid); !ok || threads > math.MaxUint32 {
		fail("a grid has from 0 to %d threads, not %s blocks of %s", uint32(math.MaxUint32), l.grid, l.block)
	}
	if slices.Min(l.cluster[:]) < 1 {
		fail("a cluster cannot have the sizes %s", l.cluster)
	}
	for name, sizes := range map[string]axes{"known_block_size": l.block, "known_grid_size": l.grid} {
		if declared := dialect.DeclaredSizes(l.body, name); declared != nil && axes(declared) != sizes {
			fail("this launch has the sizes %s, but the kernel's %s is %s", sizes, name, axes(declared))
		}
	}
}

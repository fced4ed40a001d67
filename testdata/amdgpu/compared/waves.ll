; Runs the kernel of waves.mlir on the host, with a thread for each lane, and prints its results.
; @wave_size is added by the test. All threads reach each exchange together, so one barrier does for all waves.

@results = global [720 x i32] zeroinitializer
@mailboxes = global [128 x i32] zeroinitializer
@barrier = global [16 x i64] zeroinitializer
@key = global i32 0
@format = constant [4 x i8] c"%d \00"

declare i32 @pthread_barrier_init(ptr, ptr, i32)
declare i32 @pthread_barrier_wait(ptr)
declare i32 @pthread_key_create(ptr, ptr)
declare i32 @pthread_setspecific(i32, i64)
declare i64 @pthread_getspecific(i32)
declare i32 @pthread_create(ptr, ptr, ptr, i64)
declare i32 @pthread_join(i64, ptr)
declare i32 @printf(ptr, ...)

define i32 @thread() {
  %key = load i32, ptr @key
  %wide = call i64 @pthread_getspecific(i32 %key)
  %thread = trunc i64 %wide to i32
  ret i32 %thread
}

define i32 @host.workitem.id.x() {
  %thread = call i32 @thread()
  %x = urem i32 %thread, 16
  ret i32 %x
}

define i32 @host.workitem.id.y() {
  %thread = call i32 @thread()
  %y = udiv i32 %thread, 16
  ret i32 %y
}

define i32 @host.mbcnt.lo(i32 %mask, i32 %sum) {
  %thread = call i32 @thread()
  %size = load i32, ptr @wave_size
  %lane = urem i32 %thread, %size
  ret i32 %lane
}

define i32 @host.mbcnt.hi(i32 %mask, i32 %sum) {
  ret i32 %sum
}

define void @host.s.barrier() {
  call i32 @pthread_barrier_wait(ptr @barrier)
  ret void
}

define i32 @host.ds.bpermute(i32 %address, i32 %word) {
  %thread = call i32 @thread()
  %own = getelementptr i32, ptr @mailboxes, i32 %thread
  store i32 %word, ptr %own
  call void @host.s.barrier()
  %size = load i32, ptr @wave_size
  %lane = urem i32 %thread, %size
  %first = sub i32 %thread, %lane
  %number = lshr i32 %address, 2
  %wrapped = urem i32 %number, %size
  %source = add i32 %first, %wrapped
  %other = getelementptr i32, ptr @mailboxes, i32 %source
  %moved = load i32, ptr %other
  call void @host.s.barrier()
  ret i32 %moved
}

define i32 @host.readfirstlane.i32(i32 %word) {
  %first = call i32 @host.ds.bpermute(i32 0, i32 %word)
  ret i32 %first
}

define ptr @run(i64 %thread) {
  %key = load i32, ptr @key
  call i32 @pthread_setspecific(i32 %key, i64 %thread)
  call void @waves(ptr @results)
  ret ptr null
}

define i32 @main() {
entry:
  %handles = alloca [80 x i64]
  call i32 @pthread_key_create(ptr @key, ptr null)
  call i32 @pthread_barrier_init(ptr @barrier, ptr null, i32 80)
  br label %start
start:
  %i = phi i64 [0, %entry], [%i.next, %start]
  %new = getelementptr i64, ptr %handles, i64 %i
  call i32 @pthread_create(ptr %new, ptr null, ptr @run, i64 %i)
  %i.next = add i64 %i, 1
  %started = icmp eq i64 %i.next, 80
  br i1 %started, label %join, label %start
join:
  %j = phi i64 [0, %start], [%j.next, %join]
  %old = getelementptr i64, ptr %handles, i64 %j
  %handle = load i64, ptr %old
  call i32 @pthread_join(i64 %handle, ptr null)
  %j.next = add i64 %j, 1
  %joined = icmp eq i64 %j.next, 80
  br i1 %joined, label %print, label %join
print:
  %k = phi i64 [0, %join], [%k.next, %print]
  %at = getelementptr i32, ptr @results, i64 %k
  %result = load i32, ptr %at
  call i32 (ptr, ...) @printf(ptr @format, i32 %result)
  %k.next = add i64 %k, 1
  %printed = icmp eq i64 %k.next, 720
  br i1 %printed, label %done, label %print
done:
  ret i32 0
}

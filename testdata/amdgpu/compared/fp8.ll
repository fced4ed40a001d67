; Stand-ins for the conversions of pairs, which take a byte as an integer.

define <2 x float> @host.cvt.pk.f32.fp8(i32 %word, i1 %high) {
  %halves = bitcast i32 %word to <2 x i16>
  %half = extractelement <2 x i16> %halves, i1 %high
  %bytes = bitcast i16 %half to <2 x i8>
  %pair = uitofp <2 x i8> %bytes to <2 x float>
  ret <2 x float> %pair
}

define i32 @host.cvt.pk.fp8.f32(float %first, float %second, i32 %old, i1 %high) {
  %one = insertelement <2 x float> poison, float %first, i32 0
  %pair = insertelement <2 x float> %one, float %second, i32 1
  %bytes = fptoui <2 x float> %pair to <2 x i8>
  %half = bitcast <2 x i8> %bytes to i16
  %halves = bitcast i32 %old to <2 x i16>
  %new = insertelement <2 x i16> %halves, i16 %half, i1 %high
  %word = bitcast <2 x i16> %new to i32
  ret i32 %word
}

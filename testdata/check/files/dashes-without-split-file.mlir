func.func private @f()
//--- helpers
func.func private @f() // want: error redefined

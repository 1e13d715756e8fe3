package mlir

// #include "callbacks.h"
import "C"

import (
	"sync"
	"unsafe"
)

// Context owns types, attributes and locations.
type Context struct{ raw C.MlirContext }

var registerPasses = sync.OnceFunc(func() { C.mlirRegisterAllPasses() })

// NewContext returns a context that knows all of the library's dialects, and loads them on demand.
func NewContext() Context {
	registerPasses()
	c := Context{C.mlirContextCreate()}
	c.extend(func(registry C.MlirDialectRegistry) { C.mlirRegisterAllDialects(registry) })
	return c
}

func (c Context) extend(fill func(C.MlirDialectRegistry)) {
	registry := C.mlirDialectRegistryCreate()
	defer C.mlirDialectRegistryDestroy(registry)
	fill(registry)
	C.mlirContextAppendDialectRegistry(some(c).raw, registry)
}

// Destroy ends the context, and all that it owns.
func (c Context) Destroy() { C.mlirContextDestroy(c.raw) }

// AllowUnregisteredDialects sets whether operations of unknown dialects are accepted, in generic form.
func (c Context) AllowUnregisteredDialects(allow bool) {
	C.mlirContextSetAllowUnregisteredDialects(some(c).raw, C.bool(allow))
}

// AssumeLikeMLIR sets whether passes assume, as MLIR's do, that memref arguments do not overlap, that index arguments
// are not negative, that sizes fit 32 bits, and that unregistered operations are harmless.
func (c Context) AssumeLikeMLIR(assume bool) {
	C.mlircContextSetAssumeLikeMlir(some(c).raw, C.bool(assume))
}

// AssumesLikeMLIR reports whether passes assume what MLIR's do.
func (c Context) AssumesLikeMLIR() bool { return bool(C.mlircContextGetAssumeLikeMlir(some(c).raw)) }

// LoadDialect makes a dialect known, and loads it.
func (c Context) LoadDialect(dialect Dialect) error {
	return checked(func() {
		C.mlirDialectHandleRegisterDialect(dialect.raw, c.raw)
		C.mlirDialectHandleLoadDialect(dialect.raw, c.raw)
	})
}

// LoadPlugin loads a plugin, registers its passes, and offers its dialects to this context.
func (c Context) LoadPlugin(path string) (err error) {
	c.extend(func(registry C.MlirDialectRegistry) {
		err = explained(func(f C.MlirStringCallback, data unsafe.Pointer) bool {
			return C.mlircLoadPlugin(ref(path), registry, f, data).value != 0
		})
	})
	return err
}

// Location is where an operation comes from.
type Location struct{ raw C.MlirLocation }

// UnknownLocation is no particular place.
func (c Context) UnknownLocation() Location { return Location{C.mlirLocationUnknownGet(some(c).raw)} }

// FileLocation is a place in a file.
func (c Context) FileLocation(name string, line, column uint32) Location {
	return Location{C.mlirLocationFileLineColGet(some(c).raw, ref(name), C.uint(line), C.uint(column))}
}

// Context returns its context.
func (l Location) Context() Context { return Context{C.mlirLocationGetContext(some(l).raw)} }

func (l Location) String() string {
	return string(collect(func(f C.MlirStringCallback, data unsafe.Pointer) { C.mlirLocationPrint(some(l).raw, f, data) }))
}

package mlir

// #include "callbacks.h"
import "C"

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// Attribute is an attribute. Those without a constructor here come from [Context.ParseAttribute].
// The As methods report false for the zero value, which is an attribute that is absent.
type Attribute struct{ raw C.MlirAttribute }

// ParseAttribute returns the attribute that the text spells.
func (c Context) ParseAttribute(source string) (Attribute, error) {
	return made(func() Attribute { return Attribute{C.mlirAttributeParseGet(c.raw, ref(source))} })
}

// Attribute returns the attribute for a plain value: an [Attribute], a [Type], a bool, an int, an int64, a float64, a
// string, or a slice of such values. Numbers get the type i64 or f64.
func (c Context) Attribute(value any) (Attribute, error) {
	switch value := value.(type) {
	case Attribute:
		return value, nil
	case Type:
		return made(func() Attribute { return Attribute{C.mlirTypeAttrGet(value.raw)} })
	case bool:
		return Attribute{C.mlirBoolAttrGet(some(c).raw, C.int(logical(value).value))}, nil
	case int:
		return IntegerAttr(c.IntegerType(64), int64(value))
	case int64:
		return IntegerAttr(c.IntegerType(64), value)
	case float64:
		return FloatAttr(c.F64Type(), value)
	case string:
		return Attribute{C.mlirStringAttrGet(some(c).raw, ref(value))}, nil
	}
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		return Attribute{}, &Error{fmt.Sprintf("a %T cannot be an attribute", value)}
	}
	items := make([]Attribute, list.Len())
	for i := range items {
		var err error
		if items[i], err = c.Attribute(list.Index(i).Interface()); err != nil {
			return Attribute{}, err
		}
	}
	return made(func() Attribute {
		return Attribute{C.mlirArrayAttrGet(c.raw, count(items), array[C.MlirAttribute](items))}
	})
}

// IntegerAttr returns an integer of that type, to whose width the value wraps.
func IntegerAttr(t Type, value int64) (Attribute, error) {
	return made(func() Attribute { return Attribute{C.mlirIntegerAttrGet(t.raw, C.int64_t(value))} })
}

// FloatAttr returns the nearest number of that type.
func FloatAttr(t Type, value float64) (Attribute, error) {
	return made(func() Attribute {
		return Attribute{C.mlirFloatAttrDoubleGet(C.mlirTypeGetContext(t.raw), t.raw, C.double(value))}
	})
}

// Number is a number that dense attributes hold as Go does.
type Number interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | float32 | float64
}

func holds[T Number](shaped Type) bool {
	element, ok := shaped.Element()
	if !ok {
		return false
	}
	number := reflect.TypeFor[T]()
	if width, ok := element.IntegerWidth(); ok {
		return number.Name()[0] != 'f' && width == number.Bits()
	}
	return map[string]string{"index": "int64", "f32": "float32", "f64": "float64"}[element.String()] == number.Name()
}

// DenseAttr returns the elements of a tensor or vector type, given in row-major order or as one that stands for all.
func DenseAttr[T Number](shaped Type, elements []T) (Attribute, error) {
	if !holds[T](shaped) {
		return Attribute{}, &Error{fmt.Sprintf("%v does not hold %T", shaped, T(0))}
	}
	size, data := C.size_t(len(elements))*C.size_t(unsafe.Sizeof(T(0))), unsafe.Pointer(unsafe.SliceData(elements))
	return made(func() Attribute { return Attribute{C.mlirDenseElementsAttrRawBufferGet(shaped.raw, size, data)} })
}

// Elements returns a copy of the attribute's elements in row-major order, if they are dense numbers of this type.
func Elements[T Number](a Attribute) ([]T, bool) {
	if a.raw.ptr == nil || !bool(C.mlirAttributeIsADenseElements(a.raw)) || !holds[T](a.Type()) {
		return nil, false
	}
	n, data := int(C.mlirElementsAttrGetNumElements(a.raw)), (*T)(C.mlirDenseElementsAttrGetRawData(a.raw))
	if n > 0 && C.mlirDenseElementsAttrIsSplat(a.raw) {
		return slices.Repeat([]T{*data}, n), true
	}
	return slices.Clone(unsafe.Slice(data, n)), true
}

// Type returns the type of its value; none if it has no type.
func (a Attribute) Type() Type { return Type{C.mlirAttributeGetType(some(a).raw)} }

// ClassName returns the full name of its class, such as "builtin.integer".
func (a Attribute) ClassName() string { return text(C.mlircAttributeGetClassName(some(a).raw)) }

// AsInteger returns its value, read with a sign, if it is an integer of at most 64 bits.
func (a Attribute) AsInteger() (int64, bool) {
	if a.raw.ptr == nil || !C.mlirAttributeIsAInteger(a.raw) || C.mlirIntegerAttrGetValueBitWidth(a.raw) > 64 {
		return 0, false
	}
	return int64(C.mlirIntegerAttrGetValueInt(a.raw)), true
}

// AsBool returns its value, if it is a boolean.
func (a Attribute) AsBool() (value, ok bool) {
	if a.raw.ptr == nil || !C.mlirAttributeIsABool(a.raw) {
		return false, false
	}
	return bool(C.mlirBoolAttrGetValue(a.raw)), true
}

// AsFloat returns its value, if it is a float.
func (a Attribute) AsFloat() (float64, bool) {
	if a.raw.ptr == nil || !C.mlirAttributeIsAFloat(a.raw) {
		return 0, false
	}
	return float64(C.mlirFloatAttrGetValueDouble(a.raw)), true
}

// AsString returns its text, if it is a string.
func (a Attribute) AsString() (string, bool) {
	if a.raw.ptr == nil || !C.mlirAttributeIsAString(a.raw) {
		return "", false
	}
	return text(C.mlirStringAttrGetValue(a.raw)), true
}

// AsType returns its value, if it is a type.
func (a Attribute) AsType() (Type, bool) {
	if a.raw.ptr == nil || !C.mlirAttributeIsAType(a.raw) {
		return Type{}, false
	}
	return Type{C.mlirTypeAttrGetValue(a.raw)}, true
}

// AsArray returns its items, if it is an array.
func (a Attribute) AsArray() ([]Attribute, bool) {
	if a.raw.ptr == nil || !C.mlirAttributeIsAArray(a.raw) {
		return nil, false
	}
	item := func(i C.intptr_t) Attribute { return Attribute{C.mlirArrayAttrGetElement(a.raw, i)} }
	return gather(C.mlirArrayAttrGetNumElements(a.raw), item), true
}

func (a Attribute) String() string {
	return string(collect(func(f C.MlirStringCallback, data unsafe.Pointer) { C.mlirAttributePrint(a.raw, f, data) }))
}

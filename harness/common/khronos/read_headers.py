"""Writes the functions' signatures and the names of values, as the Khronos headers have them, as C++ tables.

usage: read_headers.py FOLDER cl.h cl_gl.h cl_egl.h glcorearb.h
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

NUMBER = r"-?\d+|0x[0-9A-Fa-f]+|\(1 << \d+\)"


def values_in(header: str) -> Iterator[str]:
    """OpenCL's headers put a comment with the type's name above each group of values."""
    group = ""
    for line in header.splitlines():
        if comment := re.match(r"/\* *(.*?) *\*/", line):
            if not comment[1].startswith("reserved"):  # a gap among the flags, and no new group
                group = re.sub(r"\W+", " ", comment[1])
        elif value := re.match(rf"#define ((?:CL|GL)_\w+) +({NUMBER}) *(/\*.*)?$", line):
            is_an_extensions_error = re.fullmatch(r"-\d{4}", value[2])  # whatever its header calls those
            yield f'{{"{value[1]}", {value[2]}, " {"Error Codes" if is_an_extensions_error else group} "}},'


def signature(result: str, name: str, parameters: str) -> str:
    parameters = re.sub(r"void\s*\(\s*CL_CALLBACK\s*\*\s*(\w+)\s*\)\s*\([^)]*\)", r"callback \1", parameters)
    declared = (re.fullmatch(r"(.*?)\s*(\w+)(\[\])?", " ".join(each.split())) for each in parameters.split(","))
    pairs = [f'{{"{type_name(each[1] + ("*" if each[3] else ""))}", "{each[2]}"}}' for each in declared if each and each[1]]
    return f'{{"{name}", "{type_name(result)}", {{{", ".join(pairs)}}}}},'


def type_name(text: str) -> str:
    return re.sub(r"\s*\*\s*", "*", " ".join(re.sub(r"\bCL_\w+", "", text).split()))


def of_external_memory(cl_h: Path, glcorearb_h: Path) -> tuple[str, str]:
    """The few declarations that clgl uses of the headers for extensions, which lie beside those two."""
    cl = cl_h.with_name("cl_ext.h").read_text()
    gl = glcorearb_h.with_name("glext.h").read_text()
    cl_parts = re.findall(r"#define CL_\w*(?:EXTERNAL_MEM|COMMAND_SEMAPHORE|DEVICE_SEMAPHORE|DEVICE_HANDLE_LIST_KHR|_UUID_KHR)\w* .*"
                          r"|extern CL_API_ENTRY cl_int CL_API_CALL\s+clEnqueue\w+ExternalMemObjectsKHR[^;]*;", cl)
    error = re.findall(r"#define CL_INVALID_SEMAPHORE_KHR .*", cl)
    gl_parts = re.findall(r"#define GL_\w*(?:TILING|DEDICATED_MEMORY|OPAQUE_FD)\w*_EXT .*"
                          r"|GLAPI void APIENTRY gl(?:\w*MemoryObjects|MemoryObjectParameteriv|ImportMemoryFd"
                          r"|BufferStorageMem|TexStorageMem\dD)EXT .*", gl)
    return "\n".join(["", "/* external */", *cl_parts, "/* Error Codes */", *error]), "\n".join(["", *gl_parts])


def main(folder: str, *paths: str) -> None:
    *cl_headers, gl_header = (Path(path).read_text() for path in paths)
    cl = "\n".join(cl_headers)
    gl = gl_header[:gl_header.index("#endif /* GL_VERSION_4_6 */")]
    more_cl, more_gl = of_external_memory(Path(paths[0]), Path(paths[-1]))
    cl, gl = cl + more_cl, gl + more_gl
    cl_code = re.sub(r"/\*.*?\*/", "", cl, flags=re.S)
    cl_functions = re.findall(r"extern CL_API_ENTRY ([^;(]*?)CL_API_CALL\s+(cl\w+)\s*\(([^;]*)\)[^;)]*;", cl_code)
    gl_functions = re.findall(r"GLAPI (.*?) ?APIENTRY (gl\w+) \((.*)\);", gl)

    tables = {"khronos_values.inc": [*values_in(cl), *values_in(gl)],
              "khronos_signatures.inc": [signature(*function) for function in cl_functions + gl_functions],
              "gl_functions.inc": [f"CLGL_GL_FUNCTION({name})" for _, name, _ in gl_functions]}
    Path(folder).mkdir(exist_ok=True)
    for name, lines in tables.items():
        Path(folder, name).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])

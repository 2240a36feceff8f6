"""Prints the C++ wrapper's public API, as clang reads it, for listing.py.

Usage: list_cpp.py INCLUDE_FOLDER
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from abi import Node, members, output
from listing import Listing

CLANG = ["clang++", "-std=c++17", "-x", "c++"]
FUNCTIONS = {"FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXConversionDecl"}
CLASSES = {"CXXRecordDecl", "ClassTemplateSpecializationDecl"}
TEMPLATES = {"FunctionTemplateDecl", "ClassTemplateDecl"}
UNNAMEABLE = {"FriendDecl", "StaticAssertDecl", "CXXDestructorDecl", "TemplateArgument"}
# What the compiler provides for a class without its being declared.
TRAITS = [
    "aggregate",
    "default_constructible",
    "copy_constructible",
    "copy_assignable",
    "nothrow_move_constructible",
    "nothrow_move_assignable",
]


def tidy(text: str) -> str:
    # Versions of clang differ in how much of a name they spell out.
    text = " ".join(text.replace("polyhit::", "").split())
    # A Temporary<T> is a T, or is derived from one.
    return re.sub(r"detail::Temporary<(\w+)>", r"\1", text)


def type_of(node: Node) -> str:
    return tidy(node["type"]["qualType"])


def receivers(qualifiers: str) -> list[str]:
    """What a method can be called on, so that splitting it into & and && is no break."""
    if "&&" in qualifiers:
        return ["on a temporary"]
    if "&" in qualifiers and "const" not in qualifiers:
        return ["on a variable"]
    return ["on a variable", "on a temporary"]


class Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.listing = Listing()
        self.details: dict[str, Node] = {}
        # C++ expressions, and the declaration and promise that the value of each goes into.
        self.questions: list[tuple[str, str, str]] = []

    def text(self, node: Node) -> str:
        begin, end = node["range"]["begin"], node["range"]["end"]
        return self.source[begin["offset"] : end["offset"] + end["tokLen"]]

    def initializer(self, node: Node) -> str:
        """Whatever follows the name of a parameter, field or constant."""
        name_end = node["loc"]["offset"] + node["loc"]["tokLen"]
        return tidy(self.text(node)[name_end - node["range"]["begin"]["offset"] :])

    def namespace(self, node: Node) -> None:
        for member in node.get("inner", []):
            if member["kind"] == "NamespaceDecl" and member["name"] == "detail":
                for record in members(member, "CXXRecordDecl"):
                    self.details[record["name"]] = record
            # A member defined outside its class is listed with the class.
            elif "parentDeclContextId" not in member:
                self.declaration(member, "")

    def declaration(self, node: Node, scope: str, template: str = "") -> None:
        kind, name = node["kind"], scope + node.get("name", "")
        if node.get("isImplicit") or kind in UNNAMEABLE or kind.endswith("Comment"):
            return
        if kind in TEMPLATES:
            # A parameter with no name is a constraint, which callers never give.
            names = [
                each["name"]
                for each in node["inner"]
                if each["kind"].endswith("ParmDecl") and "name" in each
            ]
            pattern = next(n for n in node["inner"] if n["kind"] in FUNCTIONS | CLASSES)
            self.declaration(pattern, scope, f"<{', '.join(names)}>" if names else "")
        elif kind == "ClassTemplateSpecializationDecl":
            arguments = map(type_of, members(node, "TemplateArgument"))
            self.record(node, f"{name}<{', '.join(arguments)}>")
        elif kind == "CXXRecordDecl":
            self.record(node, name + template)
        elif kind in FUNCTIONS:
            self.function(node, scope, template)
        elif kind == "EnumDecl":
            self.enumeration(node, name)
        elif kind in {"VarDecl", "FieldDecl"}:
            value = [self.initializer(node)] if self.initializer(node) else []
            self.listing.add(f"{name}: {type_of(node)}", *value)
        elif kind in {"TypeAliasDecl", "TypedefDecl"}:
            self.listing.add(f"{name} = {type_of(node)}")
        else:
            sys.exit(f"teach {sys.argv[0]} to list a {kind}, such as {name}")

    def enumeration(self, node: Node, name: str) -> None:
        underlying = tidy(node["fixedUnderlyingType"]["qualType"])
        self.listing.add(f"{name}: enum {node.get('scopedEnumTag')} of {underlying}")
        for constant in members(node, "EnumConstantDecl"):
            full_name = f"{name}::{constant['name']}"
            self.questions.append((full_name, full_name, "= {}"))

    def record(self, node: Node, name: str) -> None:
        if not node.get("completeDefinition"):
            return
        subject = f"{name}: class"
        self.listing.add(subject)
        self.public_members(node, name)
        if "<" in name:  # only an instance of a template has traits
            return
        for trait in TRAITS:
            self.questions.append((f"std::is_{trait}_v<{name}>", subject, trait))
        if node["definitionData"].get("isAggregate"):
            # Braces and structured bindings go by the fields' order.
            fields = members(node, "FieldDecl")
            for place, field in enumerate(fields):
                self.listing.add(
                    f"{name}::{field['name']}: {type_of(field)}", f"field {place}"
                )
            count = f"names_bound<{name}, {len(fields)}>"
            self.questions.append((count, subject, "binds {} names"))

    def public_members(self, node: Node, name: str) -> None:
        for base in node.get("bases", []):
            if base["access"] != "public":
                continue
            if type_of(base).startswith("detail::"):
                detail = self.details[type_of(base).removeprefix("detail::")]
                for method in self.public(detail):
                    if method["kind"] != "CXXConstructorDecl":
                        self.declaration(method, f"{name}::")
            else:
                self.listing.add(f"{name}: class", f"is a {type_of(base)}")
        for member in self.public(node):
            self.declaration(member, f"{name}::")

    @staticmethod
    def public(record: Node) -> list[Node]:
        found = []
        access = "private" if record["tagUsed"] == "class" else "public"
        for member in record["inner"]:
            if member["kind"] == "AccessSpecDecl":
                access = member["access"]
            elif access == "public":
                found.append(member)
        return found

    def function(self, node: Node, scope: str, template: str) -> None:
        if node.get("explicitlyDeleted"):
            return
        kind, name = node["kind"], tidy(node["name"])
        result, _, rest = type_of(node).partition("(")
        qualifiers = rest.rpartition(")")[2]
        parameters = members(node, "ParmVarDecl")
        # Names count, because swapping two floats changes no type.
        listed = ", ".join(
            f"{type_of(p)} {p.get('name', '')}".strip() for p in parameters
        )
        promises = [
            f"{p['name']} {self.initializer(p)}" for p in parameters if "init" in p
        ]
        promises += ["noexcept"] if "noexcept" in qualifiers else []
        promises += ["constexpr"] if node.get("constexpr") else []

        if kind in {"CXXConstructorDecl", "CXXConversionDecl"}:
            specifiers = self.text(node).partition("(")[0].split()
            promises += [] if "explicit" in specifiers else ["implicit"]
        if node.get("storageClass") == "static":
            promises.append("static")
        elif kind in {"CXXMethodDecl", "CXXConversionDecl"}:
            promises += receivers(qualifiers)

        const = " const" if "const" in qualifiers else ""
        if kind == "CXXConstructorDecl":
            name, result = name.partition("<")[0], ""
        else:
            result = f" -> {result.strip()}"
        self.listing.add(f"{scope}{name}{template}({listed}){const}{result}", *promises)

    def answer_questions(self) -> None:
        """Asks a compiled program. A trait that is false promises nothing."""
        lines = [
            f'std::printf("%lld\\n", static_cast<long long>({expression}));'
            for expression, _, _ in self.questions
        ]
        source = f"""{self.source}
            template <class T, std::size_t fields, class = void>
            constexpr std::size_t names_bound = fields;
            template <class T, std::size_t fields>
            constexpr std::size_t names_bound<T, fields, std::void_t<decltype(std::tuple_size<T>::value)>> =
                std::tuple_size<T>::value;
            using namespace polyhit;
            int main() {{ {"".join(lines)} }}"""
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "ask")
            output(*CLANG, "-w", "-", "-o", program, stdin=source)
            values = output(program).split()
        for (_, subject, promise), value in zip(self.questions, values, strict=True):
            if "{}" in promise or value == "1":
                self.listing.add(subject, promise.format(value))


def main(include: Path) -> None:
    # With macros expanded and in ASCII, the tree's offsets index this one text.
    source = output(*CLANG, "-E", "-P", include / "polyhit.hpp")
    source = source.encode("ascii", "replace").decode()
    dump = ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=polyhit"]
    trees = output(*CLANG, "-w", "-fsyntax-only", *dump, "-", stdin=source)
    reader = Reader(source)
    for tree in re.findall(r"^\{$.*?^\}$", trees, re.MULTILINE | re.DOTALL):
        node = json.loads(tree)
        if node["kind"] == "NamespaceDecl":
            reader.namespace(node)
    reader.answer_questions()
    print(reader.listing)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

"""A hook for schemathesis, whose own codes would never get past the lookup."""

import os

import schemathesis


@schemathesis.hook
def before_call(context, case, options):
    for fields in (case.body, case.query):
        for name, code in (("match", os.environ["MATCH"]), ("code", os.environ["TOURNAMENT"])):
            if isinstance(fields, dict) and isinstance(fields.get(name), str) and len(fields[name]) < 100:
                fields[name] = code

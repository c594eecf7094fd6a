"""What runs beside a student's code, in its process. It guards against mistakes, and is no sandbox.

Each request is a line of JSON that names a step of `Session`, and gets one line in reply.
"""

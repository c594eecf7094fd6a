# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 PORT=8000 TICTACTOE_DATA_DIR=/data

WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY games games
COPY tictactoe_site tictactoe_site
COPY templates templates
COPY static static
RUN pip install --no-cache-dir --constraint constraints.txt ".[hosted]"
RUN useradd --system --uid 10001 tictactoe && install -d -o tictactoe /data

USER tictactoe
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=8s --start-period=60s CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT']), timeout=7); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["tictactoe", "serve"]

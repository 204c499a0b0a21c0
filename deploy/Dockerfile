# From the repository's root: docker build -f deploy/Dockerfile -t backrow .
FROM python:3.11-slim AS build
COPY . /src
RUN python -m venv /opt/backrow && /opt/backrow/bin/pip install --no-cache-dir /src

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --home-dir /var/lib/backrow backrow \
    && install -d -o backrow -g backrow -m 700 /var/lib/backrow
COPY --from=build /opt/backrow /opt/backrow
ENV PATH=/opt/backrow/bin:$PATH BACKROW_HOME=/var/lib/backrow
USER 10001
WORKDIR /var/lib/backrow
VOLUME /var/lib/backrow
# The port is monitoring.port's default.
HEALTHCHECK --interval=1m --start-period=1m CMD ["python", "-c", "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', 9464); c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["backrow"]
CMD ["serve"]

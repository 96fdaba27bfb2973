FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/digest && /opt/digest/bin/pip install --no-cache-dir -c constraints.txt '.[workers,chat]'

FROM python:3.13-slim
RUN useradd --system --uid 10001 --home-dir /data digest && install -d -o digest -g digest /data
COPY --from=build /opt/digest /opt/digest
ENV PATH=/opt/digest/bin:$PATH DIGEST_CONFIG=/data/digest.toml
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=1m --start-period=30s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8080/healthz', timeout=20)"]
ENTRYPOINT ["digest"]
CMD ["daemon", "--web", "--host", "0.0.0.0"]

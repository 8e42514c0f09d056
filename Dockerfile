# The dedicated server, the bots, the packs and the page. See docs/operating.md.

# Debian 12's Emscripten is too old.
FROM docker.io/library/debian:trixie-slim AS page
WORKDIR /src
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages cross emscripten
COPY . .
RUN cross/build web

FROM docker.io/library/debian:bookworm-slim AS build
WORKDIR /src
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages server
COPY . .
RUN cmake --preset release -DPATINA_CLIENT=OFF -DPATINA_TESTS=OFF \
 && cmake --build --preset release --parallel "$(nproc)" --target patina-server patina-bots \
 && cmake --install build --component server --strip --prefix /image

FROM docker.io/library/debian:bookworm-slim
COPY scripts/install-packages scripts/packages.txt /tmp/scripts/
RUN /tmp/scripts/install-packages runtime \
 && apt-get clean \
 && rm -rf /tmp/scripts /var/lib/apt/lists/* \
 && groupadd --gid 10001 patina \
 && useradd --uid 10001 --gid patina --no-create-home --shell /usr/sbin/nologin patina \
 && install --directory --owner patina --group patina /data
COPY --from=build /image /usr/local
COPY --from=page /src/build/web /usr/local/share/patina/web
USER 10001:10001
ENV PATINA_DATA=/data
VOLUME /data
EXPOSE 7777/udp 7780
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["patina-server", "health", "--timeout", "3"]
ENTRYPOINT ["patina-server"]

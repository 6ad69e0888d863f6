FROM python:3.11-slim-trixie AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/app UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
WORKDIR /source
# The dependencies change less often than the code, so they get a layer of their own.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim-trixie
# For `backup` and `restore`. The version must be that of the server in docker-compose.yml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*
# A new volume takes its owner from the image's folder.
RUN useradd --create-home --uid 10001 spider \
    && install --directory --owner spider --mode 700 /backups /backups/deletions-1
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH PYTHONUNBUFFERED=1
USER spider
WORKDIR /home/spider
# Collects the static files, and compiles the solver, the grader and the expert. The passing key
# keeps one from being generated into the image.
RUN SPIDER_SECRET_KEY=build python -c "import spidersite.asgi" \
    && python -m game.solver.process </dev/null >/dev/null \
    && python -m game.solver.process --expert </dev/null >/dev/null
EXPOSE 8000
CMD ["spiderpasianssi", "serve", "--host", "0.0.0.0"]

import asyncio
import gc

from asgiref.testing import ApplicationCommunicator

from game.live.consumer import GameConsumer
from game.live.feeds import feed
from game.services.play.seat import Seat


def seats():
    return sum(type(each) is Seat for each in gc.get_objects())


async def test_a_closed_socket_lets_go_of_its_game_without_a_garbage_collection(store, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    headers = [(b"host", b"localhost"), (b"origin", b"http://localhost")]
    scope = {"type": "websocket", "headers": headers, "query_string": b""}
    socket = ApplicationCommunicator(GameConsumer.as_asgi(), scope)
    gc.disable()
    try:
        before = seats()
        await socket.send_input({"type": "websocket.connect"})
        assert (await socket.receive_output(10))["type"] == "websocket.accept"
        assert '"state"' in (await socket.receive_output(10))["text"]
        await asyncio.gather(*feed._beside)
        assert seats() == before + 1
        await socket.send_input({"type": "websocket.disconnect"})
        await socket.wait(10)
        assert seats() == before
    finally:
        gc.enable()

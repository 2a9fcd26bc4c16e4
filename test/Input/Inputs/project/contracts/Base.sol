pragma solidity ^0.8.20;

interface Priced {
    function price() external view returns (uint256);
}

abstract contract Base {
    address buyer;

    function remember() internal {
        buyer = msg.sender;
    }
}

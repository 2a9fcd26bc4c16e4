pragma solidity ^0.8.4;

// No name here speaks of an auction, but claiming the throne is a bid.
contract Throne {
    address payable public monarch;
    uint256 public tribute;
    string public motto;

    function claimThrone(string calldata words) external payable {
        require(msg.value > tribute, "the tribute is too small");
        address payable deposed = monarch;
        uint256 dowry = tribute;
        monarch = payable(msg.sender);
        tribute = msg.value;
        motto = words;
        if (dowry > 0) deposed.transfer(dowry);
    }
}

// The tokens that witnesses install. They have no constructors, anybody may
// mint, and every operator counts as approved: a witness stands for a run in
// which each holder gave the approval that the DApp asks for.
pragma solidity ^0.8.0;

contract Erc20 {
    mapping(address => uint256) public balanceOf;
    uint256 public totalSupply;
    uint8 public constant decimals = 18;

    function mint(address to, uint256 amount) external returns (bool) {
        totalSupply += amount;
        balanceOf[to] += amount;
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return transferFrom(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) public returns (bool) {
        require(to != address(0));
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function approve(address, uint256) external pure returns (bool) {
        return true;
    }

    function allowance(address, address) external pure returns (uint256) {
        return type(uint256).max;
    }
}

abstract contract Collection {
    function setApprovalForAll(address, bool) external {}

    function isApprovedForAll(address, address) external pure returns (bool) {
        return true;
    }

    // A contract must accept a safe transfer by answering with the hook's selector.
    function offer(address to, bytes memory hook) internal {
        if (to.code.length == 0) return;
        (bool ok, bytes memory answer) = to.call(hook);
        require(ok && bytes4(answer) == bytes4(hook));
    }
}

contract Erc721 is Collection {
    mapping(uint256 => address) private owners;
    mapping(address => uint256) public balanceOf;

    function mint(address to, uint256 id) external {
        require(to != address(0) && owners[id] == address(0));
        owners[id] = to;
        balanceOf[to]++;
    }

    function ownerOf(uint256 id) public view returns (address owner) {
        owner = owners[id];
        require(owner != address(0));
    }

    function transferFrom(address from, address to, uint256 id) public {
        require(to != address(0) && ownerOf(id) == from);
        owners[id] = to;
        balanceOf[from]--;
        balanceOf[to]++;
    }

    function safeTransferFrom(address from, address to, uint256 id) external {
        safeTransferFrom(from, to, id, msg.data[:0]);
    }

    function safeTransferFrom(address from, address to, uint256 id, bytes calldata data) public {
        transferFrom(from, to, id);
        offer(to, abi.encodeWithSignature("onERC721Received(address,address,uint256,bytes)", msg.sender, from, id, data));
    }

    function approve(address, uint256) external {}

    function getApproved(uint256 id) external view returns (address) {
        ownerOf(id);
        return msg.sender;
    }

    function supportsInterface(bytes4 id) external pure returns (bool) {
        return id == 0x01ffc9a7 || id == 0x80ac58cd;
    }
}

contract Erc1155 is Collection {
    mapping(address => mapping(uint256 => uint256)) public balanceOf;

    function mint(address to, uint256 id, uint256 amount) public {
        require(to != address(0));
        balanceOf[to][id] += amount;
    }

    function safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes calldata data) external {
        balanceOf[from][id] -= amount;
        mint(to, id, amount);
        offer(
            to,
            abi.encodeWithSignature(
                "onERC1155Received(address,address,uint256,uint256,bytes)", msg.sender, from, id, amount, data
            )
        );
    }

    function supportsInterface(bytes4 id) external pure returns (bool) {
        return id == 0x01ffc9a7 || id == 0xd9b67a26;
    }
}
